//! Writing effects and modifiers, so that they read back the same.

use std::fmt;

use crate::{
    name::Name,
    notation::d8::colour_word,
    resolver::{
        Against, Amount, Cost, Effect, Guard, Infliction, Modifier, Period, Renewal, Supply,
        Timing, Trigger, UseLimit, Verb, Whom, d8::Face,
    },
};

fn joined<T: ToString>(items: &[T], joint: &str) -> String {
    items
        .iter()
        .map(T::to_string)
        .collect::<Vec<_>>()
        .join(joint)
}

impl fmt::Display for Trigger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut wants: Vec<String> = self.faces.iter().map(Face::to_string).collect();
        for faces in &self.either {
            let is_hit = faces.iter().map(|face| face.get()).eq([5, 6]);
            wants.push(if is_hit && !wants.is_empty() {
                "acerto".into()
            } else {
                joined(faces, " ou ")
            });
        }
        let effect = &self.effect;
        if let Some(guard) = &effect.guard {
            write!(f, "{guard}: ")?;
        }
        match self.timing {
            Timing::IfHurt => write!(f, "se ferir: {effect}"),
            Timing::Each => write!(f, "cada {}: {effect}", wants.join("+")),
            Timing::Once if wants.is_empty() => write!(f, "sempre: {effect}"),
            Timing::Once => write!(f, "{}: {effect}", wants.join("+")),
        }
    }
}

impl fmt::Display for Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Has(name) => write!(f, "se tiver {name}"),
            Self::TargetHas(name) => write!(f, "se o alvo tiver {name}"),
            Self::SecondWind => f.write_str("no segundo fôlego"),
        }
    }
}

/// As it follows a trigger.
impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(modifier) = self.resist {
            write!(f, "{} ou ", Verb::Test(modifier))?;
        }
        self.verb.fmt(f)?;
        f.write_str(match self.whom {
            Whom::Owner if matches!(self.verb, Verb::Remove(_) | Verb::RemoveSome(_)) => " em si",
            whom if whom == self.verb.usual_whom() => "",
            Whom::Owner => " em si",
            Whom::Target => " no alvo",
            Whom::Attacker => " no atacante",
            Whom::Allies => " em cada aliado",
            Whom::Enemies => " em cada inimigo",
            Whom::Other => " em outro",
            Whom::Others => " em outros",
        })
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verb::Shield(amount) => write!(f, "escudo {amount}"),
            Verb::Give(amount, item) => write!(f, "dá {}", portion(amount, &Some(item.clone()))),
            Verb::Steal(amount, resource) => write!(f, "rouba {}", portion(amount, resource)),
            Verb::RemoveSome(1) => f.write_str("remove 1 condição"),
            Verb::RemoveSome(count) => write!(f, "remove {count} condições"),
            Verb::Summon(.., true) => f.write_str("invoca alguém"),
            Verb::Summon(creature, ..) => write!(f, "invoca {creature}"),
            Verb::OneOf(options) => f.write_str(&joined(options, " ou ")),
            Verb::Test(0) => f.write_str("teste"),
            Verb::Test(modifier) => write!(f, "teste {modifier:+}"),
            Verb::Roll(amount) => write!(f, "rola {amount}"),
            Verb::Annul(1) => f.write_str("anula 1 sucesso"),
            Verb::Annul(successes) => write!(f, "anula {successes} sucessos"),
            Verb::Harm(amount) => write!(f, "dano {amount}"),
            Verb::Heal(amount) => write!(f, "cura {amount}"),
            Verb::Inflict(infliction) => infliction.fmt(f),
            Verb::Remove(condition) => write!(f, "remove {condition}"),
            Verb::Gain(amount, resource) => write!(f, "ganha {}", portion(amount, resource)),
            Verb::Drain(amount, resource) => write!(f, "tira {}", portion(amount, resource)),
            Verb::Raise(amount, resource) => write!(f, "+{}", portion(amount, resource)),
            Verb::Lower(amount, resource) => write!(f, "-{}", portion(amount, resource)),
            Verb::Announce(text) => write!(f, "\"{text}\""),
            Verb::Offer(name) => write!(f, "usa {name}"),
            Verb::AttackAgain => f.write_str("ataca de novo"),
            Verb::ExtraWounds(1) => f.write_str("+1 ferimento"),
            Verb::ExtraWounds(wounds) => write!(f, "+{wounds} ferimentos"),
            Verb::Pierce => f.write_str("perfurar"),
            Verb::NoPowerGain => f.write_str("alvo não ganha poder"),
        }
    }
}

fn portion(amount: &Amount, resource: &Option<Name>) -> String {
    match (amount, resource) {
        (_, None) => amount.to_string(),
        (Amount::PerTarget(each), Some(resource)) => format!("{each} {resource} por alvo"),
        (Amount::Damage, Some(resource)) => format!("{resource} {amount}"),
        (_, Some(resource)) => format!("{amount} {resource}"),
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(number) => number.fmt(f),
            Self::Dice { text, .. } => f.write_str(text),
            Self::Damage => f.write_str("igual ao dano"),
            Self::PerTarget(each) => write!(f, "{each} por alvo"),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.resource {
            Some(resource) => write!(f, "{} {resource}", self.amount),
            None => self.amount.fmt(f),
        }
    }
}

impl fmt::Display for UseLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = match self.period {
            Period::Turn => "turno",
            Period::Round => "rodada",
            Period::Combat => "combate",
            Period::Rest => "descanso",
        };
        write!(f, "{}x por {period}", self.times)
    }
}

impl fmt::Display for Supply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.renewal {
            Renewal::EachCombat => "",
            Renewal::Rest if self.name.as_str() == "PM" => "",
            Renewal::Rest => "recurso ",
            Renewal::Never => "item ",
        };
        write!(f, "{kind}{} {}", self.name, self.amount)?;
        self.ceiling.map_or(Ok(()), |most| write!(f, "/{most}"))?;
        self.action
            .as_ref()
            .map_or(Ok(()), |action| write!(f, " ({action})"))
    }
}

impl fmt::Display for Infliction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.condition.name().fmt(f)?;
        if !self.modifiers.is_empty() {
            write!(f, " ({})", joined(&self.modifiers, ", "))?;
        }
        match self.turns {
            None => Ok(()),
            Some(1) => f.write_str(" 1 rodada"),
            Some(turns) => write!(f, " {turns} rodadas"),
        }
    }
}

fn against(against: Option<&Against>) -> String {
    let Some(Against {
        colours,
        types,
        is_everything,
    }) = against
    else {
        return String::new();
    };
    if *is_everything {
        return " de tudo".into();
    }
    let colours = colours.iter().map(|&colour| colour_word(colour));
    let words: Vec<&str> = colours.chain(types.iter().map(Name::as_str)).collect();
    format!(" contra {}", words.join(" ou "))
}

impl fmt::Display for Modifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AttackDice(by) => write!(f, "ataque {by:+}"),
            Self::DefenceDice(by, threat) => write!(f, "defesa {by:+}{}", against(threat.as_ref())),
            Self::Skill(by) => write!(f, "habilidade {by:+}"),
            Self::Strength(by) => write!(f, "força {by:+}"),
            Self::ArmourAgainst(by, threat) => {
                write!(f, "armadura {by:+}{}", against(Some(threat)))
            }
            Self::Armour(by) => write!(f, "armadura {by:+}"),
            Self::Reduce(by, threat) => write!(f, "reduz {by}{}", against(threat.as_ref())),
            Self::Immune(condition) => write!(f, "imune a {}", condition.name()),
            Self::LosesTurn => f.write_str("perde a vez"),
            Self::EachTurn(effect) => write!(f, "{} por turno", effect.verb),
            Self::Helpless => f.write_str("indefeso"),
            Self::Upkeep(cost) => write!(f, "custa {cost} por turno"),
            Self::NoExtraDice => f.write_str("nenhum dado extra"),
            Self::Cover => f.write_str("um erro vira sucesso"),
            Self::PowerLeak => f.write_str("perde 1 Poder por rodada"),
            Self::SlowPower => f.write_str("só ganha 1 Poder por vez"),
            Self::NoPowerFromWounds => f.write_str("ferimentos não dão Poder"),
        }
    }
}
