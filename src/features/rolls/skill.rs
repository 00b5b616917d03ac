//! `/rolar teste`: whose Habilidade it is.

use super::view;
use crate::{
    app::{Failure, Refusal, kits},
    name,
    name::{Name, Why},
    notation,
    notation::SkillLine,
    resolver::{
        Combatant, Dice,
        formula::{Repeat, Rolled, Shape, Throw},
    },
    store::{Reader, RollRecord, Tested},
    table,
    table::{Call, Combat, Fighter, Naming},
};

/// Parts the words before a modifier into a fighter and a comment.
fn named<'a>(
    combat: &'a Combat,
    call: &'a Call,
    line: &'a SkillLine,
) -> Result<(Vec<&'a Fighter>, &'a str), Refusal> {
    let words = line.before.as_str();
    let finder = combat.finder(call);
    for (head, rest) in notation::split_name(words) {
        let head = head.trim();
        let head = ["de ", "do ", "da ", "dos ", "das ", "para ", "nos ", "em "]
            .iter()
            .find_map(|start| head.strip_prefix(start))
            .unwrap_or(head);
        // A comment must not lose its first word to a name that merely starts with it.
        let is_all = rest.is_empty() && head.len() > 1;
        if let Ok(ids) = finder.all(head)
            && (ids.len() > 1 || finder.one(head).is_err())
            && combat.members_named(call, head).is_some()
        {
            let fighters = ids
                .iter()
                .filter_map(|&id| combat.fighter(id))
                .filter(|one| one.stands())
                .collect::<Vec<_>>();
            if !fighters.is_empty() {
                return Ok((fighters, rest.trim_start_matches([',', ':'])));
            }
        }
        // In a list, a name that is nearly right is no comment.
        if is_all
            && head.contains(" e ")
            && let Err(table::Refusal::NoFighter(near)) = finder.all(head)
            && near.why == Why::Misspelt
        {
            return Err(table::Refusal::NoFighter(near).into());
        }
        match finder.one(head) {
            Ok(fighter) if is_all || finder.naming(head) == Naming::Exactly => {
                return Ok((vec![fighter], rest.trim_start_matches([',', ':'])));
            }
            Err(table::Refusal::NoFighter(no_match)) if is_all && no_match.why != Why::Unknown => {
                return Err(table::Refusal::NoFighter(no_match).into());
            }
            Ok(_) | Err(_) => {}
        }
    }
    Ok((Vec::new(), words))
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
    let (mut fighters, mut comment) = match combat {
        Some(combat) => named(combat, call, line)?,
        None => (Vec::new(), line.before.as_str()),
    };
    if let Some(combat) = combat
        && fighters.is_empty()
    {
        let own = combat
            .default_attacker(user)
            .map_err(|_| view::who_is_tested(&Fighter::names(combat.fighters_of(user))))?;
        fighters
            .extend(own.filter(|own| own.stats.is_some_and(|stats| stats.game().tests_skill())));
    }

    let modifier = line.modifier.unwrap_or(0).into();
    let mut tests = Vec::new();
    for fighter in fighters {
        if let Some(combat) = combat
            && !fighter.is_in_the_open()
        {
            combat.check_may_act(user, fighter)?;
        }
        let test = fighter
            .combatant(table.rules())
            .test_skill(modifier, dice)
            .map_err(table::Refusal::from)?;
        tests.push((fighter.name.clone(), test, fighter.is_in_the_open()));
    }
    if tests.is_empty() {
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
        let kit = notation::kit(sheet.abilities(), sheet.stats.game());
        let tested = Combatant {
            stats: Some(sheet.stats),
            techniques: &kit.techniques,
            ..Combatant::outsider(&sheet.name, &[])
        };
        tests.push((
            sheet.name.clone(),
            tested
                .test_skill(modifier, dice)
                .map_err(table::Refusal::from)?,
            true,
        ));
    }
    let repeats = tests.iter().map(|(_, test, _)| as_roll(*test)).collect();
    let mut tested = tests.into_iter().map(|(name, test, is_public)| Tested {
        name,
        test: is_public.then_some(test),
    });
    Ok(RollRecord {
        text: String::new(),
        comment: name::tidy(&format!("{comment} {}", line.after)),
        rolled: Rolled {
            repeats,
            cut_short: false,
        },
        test_dice: false,
        tested: tested.next(),
        also_tested: tested.collect(),
        shown_by: None,
    })
}

fn as_roll(test: crate::resolver::dragoes::Test) -> Repeat {
    let throw = Throw {
        shape: Shape::Sides(6),
        faces: vec![test.die.into()],
        dropped: Vec::new(),
        marked_from: None,
    };
    Repeat {
        throws: vec![throw],
        total: test.die.into(),
        reached: Some(test.passed()),
    }
}
