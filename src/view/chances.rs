//! `/chances`.

use super::{
    Card, File, Message, clash, pictures, strike,
    words::{self, BRAND, bold, decimal, dotted, escape, percent},
};
use crate::{
    resolver::d8::{Allowance, Clause, Pool},
    table::{Chances, Matchup},
};

pub fn chances(chances: &Chances) -> Message {
    let Chances { damage, matchup, target, defeat, secret } = chances;
    let mut lines = Vec::from_iter(target.as_ref().map(|target| format!("Contra {}", bold(target))));
    let (unit, title, colour, footer) = match matchup {
        Matchup::D8(pools) => {
            lines.extend([format!("⚔️ {}", pool(&pools.attack)), format!("🛡️ {}", pool(&pools.defence))]);
            let footer = "Cálculo exato, com as rerrolagens declaradas gastas nos erros";
            ("ferimentos", "Ferimentos", pools.colour.map_or(BRAND, words::rgb), footer)
        }
        Matchup::Dragoes(declared) => {
            lines.push(strike::declared(declared));
            ("PV", "PV perdidos", BRAND, "Cálculo exato, com Defesa Simples se houver PD")
        }
    };
    lines.extend([String::new(), format!("**Chance de ferir: {}**", percent(damage.at_least(1)))]);
    lines.extend(defeat.map(|chance| format!("**Chance de derrotar: {}**", percent(chance))));
    lines.push(format!("Média: {} {unit}", decimal(damage.mean(), 2)));
    if let Matchup::D8(pools) = matchup {
        lines.push(format!("Chance de Curinga: {}", percent(pools.forecast.wild)));
        let left_out = dotted(pools.forecast.left_out.iter().map(escape));
        lines.extend((!left_out.is_empty()).then(|| format!("-# Fora da conta: {left_out}")));
    }
    let bars = pictures::bars(damage);
    let told: Vec<String> = bars.iter().map(|bar| format!("{}: {}", bar.label, percent(bar.chance))).collect();
    let alt_text = Some(format!("Gráfico de barras. {title} e a chance de cada total. {}.", told.join("; ")));
    let file = pictures::chart(title, &bars, colour).map(|bytes| File { name: "chances.png", bytes, alt_text });
    let card = Card { footer: footer.into(), ..Card::new("🎯 Chances", colour, lines) };
    Message { file, private: *secret, ..Message::public(card) }
}

fn pool(pool: &Pool) -> String {
    let rerolls = match pool.allowance {
        Allowance::UpTo(dice @ 1..) => Clause::Rerolls(dice).to_string(),
        _ => String::new(),
    };
    dotted(
        [words::dice(pool.size.get()), rerolls]
            .into_iter()
            .chain(pool.clauses.iter().map(escape))
            .chain(clash::afflictions(pool)),
    )
}
