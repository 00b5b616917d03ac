//! The creatures that `invoca` calls for, made from a sheet or from their numbers.

use super::{Failure, lists};
use crate::{
    notation::{self, ListSetting},
    resolver::{Game, Illegal},
    sheet::Ability,
    store::Reader,
    table::{self, Call, Combat, Fighter, Person, Referee, Summons, UserId},
};

/// Whose sheets it may name: only those of whoever wrote it.
pub fn author(combat: &Combat, summoner: &Fighter, text: &str, typed_by: Option<UserId>) -> UserId {
    let creature = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let calls_it = |one: &&Ability| one.text.contains("nvoca") && one.text.contains(creature);
    let abilities = &summoner.kit().abilities;
    match (
        abilities
            .attacks
            .iter()
            .chain(&abilities.techniques)
            .find(calls_it),
        &summoner.sheet,
    ) {
        (Some(ability), Some(sheet)) if !summoner.abilities.has(&ability.name) => sheet.user,
        (Some(_), _) => combat.player(summoner),
        (None, _) => typed_by.unwrap_or(combat.player(summoner)),
    }
}

pub async fn creatures(
    db: &mut Reader<'_>,
    call: &Call,
    author: UserId,
    game: Game,
    text: &str,
) -> Result<Vec<Fighter>, Failure> {
    let setting = ListSetting {
        game,
        known: db.sheet_names(author).await?,
        mentioned: Vec::new(),
    };
    let as_author = Call {
        actor: Person {
            id: author,
            ..Person::nobody()
        },
        ..call.clone()
    };
    let tried = lists::try_out(
        db,
        &as_author,
        game,
        &notation::participants(text, &setting)?,
    )
    .await?;
    if tried.game != game {
        return Err(table::Refusal::from(Illegal::WrongGame(game)).into());
    }
    Ok(tried.fighters)
}

pub async fn answer_all(
    db: &mut Reader<'_>,
    call: &Call,
    referee: &mut Referee<'_>,
) -> Result<(), Failure> {
    while let Some((summons, combat)) = referee.next_summons() {
        let Summons {
            owner,
            ref text,
            is_asked_for,
            ..
        } = summons;
        let Some(summoner) = combat.fighter(owner) else {
            continue;
        };
        let author = author(
            combat,
            summoner,
            text,
            is_asked_for.then_some(call.actor.id),
        );
        let game = combat.game;
        match creatures(db, call, author, game, text).await {
            Ok(creatures) => referee.summon(&summons, &creatures)?,
            // A trigger whose creature cannot be made does not hold up the fight.
            Err(Failure::Refused(_)) if !is_asked_for => {}
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}

/// What a fighter's own ability would summon.
pub async fn creatures_of(
    db: &mut Reader<'_>,
    call: &Call,
    combat: &Combat,
    summoner: &Fighter,
    text: &str,
) -> Result<Vec<Fighter>, Failure> {
    creatures(
        db,
        call,
        author(combat, summoner, text, None),
        combat.game,
        text,
    )
    .await
}
