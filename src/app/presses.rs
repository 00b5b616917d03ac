//! The buttons, menus and forms of cards and panels.

use super::{AttackMenu, Control, Failure, Form, Input, MenuChoices, MenuPart, Outcome, attacks, play::LoadedTable};
use crate::{
    name::Name,
    notation::{self, DeclaredPool, Defence, Participant},
    resolver::{Dice, Game},
    store::Db,
    table::{Attacker, Call, Exchange, ExchangeId, Focus, Named, Referee, Refusal, Stale, Stamp},
};

pub(super) async fn press(
    db: &mut Db<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    control: Control,
    input: Input,
) -> Result<Outcome, Failure> {
    let sitting = LoadedTable::load(db, dice, call).await?;
    let table = &sitting.table;
    match control {
        Control::Dice(id, side, action) => {
            sitting.with_exchange(id).await?.act_in_place(|act| act.move_dice(id, side, action))
        }
        Control::Defend(id) => defend(sitting.with_exchange(id).await?, id, input),
        Control::Respond(id, response) => {
            sitting.with_exchange(id).await?.act_in_place(|act| act.answer(id, &Defence::Dragoes(response)))
        }
        Control::Cancel(id) => sitting.with_exchange(id).await?.act_in_place(|act| act.cancel(id)),
        Control::Target(id, _) => sitting.with_exchange(id).await?.act_in_place(|act| act.aim(id, input.choice()?)),
        Control::Show(id) => sitting.with_exchange(id).await?.act(|act| act.show(id)),
        Control::ShowOne => {
            let id = input.choice()?;
            sitting.with_exchange(id).await?.act(|act| act.show(id))
        }
        Control::ShowPanel => sitting.act(|act| act.table.live().map(|_| Focus::Panel)),
        Control::Start(turn) => sitting.act(|act| act.table.in_turn(turn).map(drop).and_then(|()| act.start())),
        Control::Next(turn) => sitting.act(|act| act.table.in_turn(turn).map(drop).and_then(|()| act.next_turn())),
        Control::End(turn) => sitting.act(|act| act.table.in_turn(turn).map(drop).and_then(|()| act.end())),
        Control::Rematch(era) => sitting.act(|act| act.rematch(era)),
        Control::Join(era) => {
            table.in_era(era)?;
            sitting.check_not_joined()?;
            if let Input::Text(text) = input { sitting.join_as(&text).await } else { sitting.join().await }
        }
        Control::Sheet { era, menu, .. } => {
            table.in_era(era)?;
            join_with(sitting, input.choice()?).await.map(|outcome| spending(outcome, menu))
        }
        Control::Add(era) => {
            let combat = table.in_era(era)?;
            combat.check_gm(call.actor.id)?;
            if let Input::Text(list) = input {
                sitting.add(&list, None).await
            } else {
                Ok(Outcome::Form(Form::Add(era, combat.game)))
            }
        }
        Control::Attack(turn) => {
            table.in_turn(turn)?;
            offer(sitting, MenuChoices { turn, menu: call.stamp, attacker: None, target: None }, false).await
        }
        Control::Menu(aim, part) => choose(sitting, aim, part, input).await,
        _ => Err(Refusal::Gone.into()),
    }
}

fn spending(mut outcome: Outcome, menu: Stamp) -> Outcome {
    if let Outcome::Scene(scene) = &mut outcome {
        scene.spent_menu = Some(menu);
    }
    outcome
}

fn defend(mut sitting: LoadedTable<'_, '_>, id: ExchangeId, input: Input) -> Result<Outcome, Failure> {
    if let Input::Text(text) = input {
        return sitting.act_in_place(|act| act.answer(id, &notation::defence(&text)?));
    }
    match Referee::new(sitting.table.clone(), sitting.call, &mut sitting.dice).needs_declaration(id)? {
        Some(colour) => Ok(Outcome::Form(Form::Defence(id, colour))),
        None => sitting.act_in_place(|act| act.answer(id, &Defence::D8(DeclaredPool::default()))),
    }
}

async fn join_with(mut sitting: LoadedTable<'_, '_>, sheet: Name) -> Result<Outcome, Failure> {
    sitting.check_not_joined()?;
    let list = [Participant::named(sheet)];
    let shelf = sitting.shelf(&list, None).await?;
    sitting.act(|act| if shelf.is_empty() { Err(Refusal::Gone) } else { act.join(&list, &shelf) })
}

/// Shows the private attack menu, with whatever needs no choice already chosen.
async fn offer(sitting: LoadedTable<'_, '_>, mut aim: MenuChoices, target_first: bool) -> Result<Outcome, Failure> {
    let LoadedTable { db, call, table, .. } = sitting;
    let (combat, user) = (table.live()?, call.actor.id);
    let (mut saved, mut last) = (Vec::new(), None);
    match table.attacker(user, aim.attacker.map(Named::Picked).as_ref()) {
        Err(Refusal::WhichAttacker(_)) => {}
        Err(refusal) => return Err(refusal.into()),
        Ok(Attacker::Person(_)) => return Err(Refusal::NoFighterOfYours.into()),
        Ok(attacker @ Attacker::Fighter(id)) => {
            let only_enemy = combat.fighter(id).and_then(|fighter| Some(combat.only_enemy(fighter)?.id));
            let stands = |id| combat.fighter(id).is_some_and(|fighter| fighter.stands());
            aim = MenuChoices { attacker: Some(id), target: aim.target.filter(|&id| stands(id)).or(only_enemy), ..aim };
            saved = attacks::sheets(db, &table, user, &attacker)
                .await?
                .into_iter()
                .flat_map(|sheet| sheet.attacks)
                .collect();
            last = db.last_attack(combat.id, id).await?.filter(|last| aim.target.or(last.target()).is_some_and(stands));
        }
    }
    let in_place = aim.menu != call.stamp;
    Ok(Outcome::AttackMenu(Box::new(AttackMenu {
        combat: combat.clone(),
        user,
        aim,
        saved,
        last,
        target_first,
        in_place,
    })))
}

async fn choose(
    sitting: LoadedTable<'_, '_>,
    aim: MenuChoices,
    part: MenuPart,
    input: Input,
) -> Result<Outcome, Failure> {
    let id = ExchangeId(aim.menu.0);
    let sitting = sitting.with_exchange(id).await?;
    if let Ok(made) = sitting.table.exchange(id) {
        return Err(made.stale().into());
    }
    let (combat, user) = (sitting.table.in_turn(aim.turn)?, sitting.call.actor.id);
    let (text, fallback) = match (part, input) {
        (MenuPart::Attacker(_), input) => {
            return offer(sitting, MenuChoices { attacker: Some(input.choice()?), ..aim }, false).await;
        }
        (MenuPart::Target(_), input) => {
            return offer(sitting, MenuChoices { target: Some(input.choice()?), ..aim }, false).await;
        }
        (MenuPart::Blow(_), _) if combat.game == Game::Dragoes && aim.target.is_none() => {
            return offer(sitting, aim, true).await;
        }
        (MenuPart::Blow(_), input) => (input.choice()?, None),
        (MenuPart::Typed, Input::Text(text)) => (text, None),
        (MenuPart::Typed, _) => return Ok(Outcome::Form(Form::Attack(aim, combat.game))),
        (MenuPart::Repeat, _) => {
            let last = sitting.db.last_attack(combat.id, aim.attacker.ok_or(Stale::Used)?).await?;
            let target = last.as_ref().and_then(Exchange::target);
            (last.and_then(|last| last.text).ok_or(Stale::Used)?, target)
        }
    };
    let attacker = sitting.table.attacker(user, aim.attacker.map(Named::Picked).as_ref())?;
    let declared = attacks::read(sitting.db, &sitting.table, user, &attacker, &text).await?;
    let target = aim.target.or(fallback).filter(|_| declared.aimed.target.is_none()).map(Named::Picked);
    sitting.act(|act| act.attack(id, attacker, declared, target)).map(|outcome| spending(outcome, aim.menu))
}
