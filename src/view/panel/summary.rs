//! The card that closes a combat.

use crate::{
    app::Control,
    table::Combat,
    view::{
        dice::DiceStyle,
        lines::fighters::{self, Detail},
        message::{Button, Card, Message, Style},
        text::{BRAND, bold, count, dotted, when},
    },
};

pub fn summary(combat: &Combat) -> Message {
    let (card, _) = fighters::fitting(DiceStyle::default(), |detail, _| {
        let mut lines = Vec::from_iter(
            combat
                .last_group()
                .map(|group| format!("🏆 Vitória do grupo {}!", bold(group))),
        );
        for (heading, stands) in [("De pé", true), ("Fora de combate", false)] {
            let mut listed = combat
                .fighters
                .iter()
                .filter(|fighter| fighter.stands() == stands)
                .peekable();
            lines.extend(listed.peek().map(|_| format!("__**{heading}**__")));
            lines.extend(listed.map(|fighter| {
                let damage = format!("causou {}, sofreu {}", fighter.dealt, fighter.taken);
                dotted([
                    fighters::name(fighter),
                    when(detail != Detail::Bare, &fighters::health(fighter, false)),
                    damage,
                ])
            }));
        }
        lines.push(
            "-# **Novo combate** mantém os personagens dos jogadores, com o dano. `/historico` \
             conta a luta toda."
                .into(),
        );
        Card::new(
            format!(
                "🏁 Fim do combate · {}",
                count(combat.round, "rodada", "rodadas")
            ),
            BRAND,
            lines,
        )
    });
    Message::public(card).buttons([Button::new(
        "Novo combate",
        Style::Primary,
        Control::Rematch(combat.combat_stamp),
    )])
}
