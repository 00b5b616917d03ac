//! `/rolar teste`: whose Habilidade it is.

use super::view;
use crate::{
    name::{self, Name, Why},
    notation::{self, SkillLine},
    play::{Failure, Refusal, kits},
    resolver::{
        Combatant, Dice,
        formula::{Repeat, Rolled, Shape, Throw},
    },
    store::{Reader, RollRecord, Tested},
    table::{self, Call, Combat, Fighter, Naming},
};

/// Parts the words before a modifier into a fighter and a comment.
fn named<'a>(
    combat: &'a Combat,
    call: &'a Call,
    line: &'a SkillLine,
) -> Result<(Option<&'a Fighter>, &'a str), Refusal> {
    let words = line.before.as_str();
    let finder = combat.finder(call);
    for (head, rest) in notation::split_name(words) {
        let head = head.trim();
        let head = ["de ", "do ", "da "]
            .iter()
            .find_map(|start| head.strip_prefix(start))
            .unwrap_or(head);
        // A comment must not lose its first word to a name that merely starts with it.
        let is_all = rest.is_empty() && head.len() > 1;
        match finder.one(head) {
            Ok(fighter) if is_all || finder.naming(head) == Naming::Exactly => {
                return Ok((Some(fighter), rest.trim_start_matches([',', ':'])));
            }
            Err(table::Refusal::NoFighter(no_match)) if is_all && no_match.why != Why::Unknown => {
                return Err(table::Refusal::NoFighter(no_match).into());
            }
            Ok(_) | Err(_) => {}
        }
    }
    Ok((None, words))
}

pub(super) async fn roll(
    db: &mut Reader<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    line: &SkillLine,
) -> Result<RollRecord, Failure> {
    let user = call.actor.id;
    let table = kits::equipped_table(db, call).await?;
    let combat = table.in_play().ok();
    let (mut fighter, mut comment) = match combat {
        Some(combat) => named(combat, call, line)?,
        None => (None, line.before.as_str()),
    };
    if let (None, Some(combat)) = (fighter, combat) {
        let own = combat
            .default_attacker(user)
            .map_err(|_| view::who_is_tested(&Fighter::names(combat.fighters_of(user))))?;
        fighter = own.filter(|own| own.stats.is_some_and(|stats| stats.game().tests_skill()));
    }

    let modifier = line.modifier.unwrap_or(0).into();
    let (name, test, hidden) = match (fighter, combat) {
        (Some(fighter), Some(combat)) => {
            if fighter.hidden {
                combat.check_may_act(user, fighter)?;
            }
            let test = fighter
                .combatant(table.rules())
                .test_skill(modifier, dice)
                .map_err(table::Refusal::from)?;
            (fighter.name.clone(), test, fighter.hidden)
        }
        _ => {
            let mut sheets = db.sheets(user).await?;
            sheets.retain(|sheet| sheet.stats.game().tests_skill());
            let by_name = sheets
                .iter()
                .filter_map(|sheet| Some((sheet, notation::end_of_name(comment, &sheet.name)?)));
            let sheet = match (by_name.max_by_key(|&(_, end)| end), &sheets[..]) {
                (Some((sheet, end)), _) => {
                    comment = &comment[end..];
                    sheet
                }
                (None, [only]) => only,
                (None, _) => {
                    let names: Vec<Name> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
                    return Err(view::who_is_tested(&names).into());
                }
            };
            let techniques = notation::read_techniques(&sheet.abilities(), sheet.stats.game());
            let tested = Combatant {
                stats: Some(sheet.stats),
                techniques: &techniques,
                ..Combatant::outsider(&sheet.name, &[])
            };
            (
                sheet.name.clone(),
                tested
                    .test_skill(modifier, dice)
                    .map_err(table::Refusal::from)?,
                false,
            )
        }
    };

    let throw = Throw {
        shape: Shape::Sides(6),
        faces: vec![test.die.into()],
        dropped: Vec::new(),
        marked_from: None,
    };
    let repeat = Repeat {
        throws: vec![throw],
        total: test.die.into(),
        reached: Some(test.passed()),
    };
    Ok(RollRecord {
        text: String::new(),
        comment: name::tidy(&format!("{comment} {}", line.after)),
        rolled: Rolled {
            repeats: vec![repeat],
            cut_short: false,
        },
        test_dice: false,
        tested: Some(Tested {
            name,
            test: if hidden { None } else { Some(test) },
        }),
    })
}
