//! The creatures that `invoca` calls for, made from a sheet or from their numbers.

use super::{Failure, lists};
use crate::{
    notation::{self, ListSetting},
    resolver::{Author, Game, Illegal},
    store::Reader,
    table::{self, Call, Combat, Person, Referee, UserId},
};

/// With no author, a name is of no sheet.
pub async fn creatures(
    db: &mut Reader<'_>,
    call: &Call,
    author: Option<Author>,
    game: Game,
    text: &str,
) -> Result<Combat, Failure> {
    let author = author.map_or(Person::nobody().id, UserId::from);
    let setting = ListSetting {
        game,
        known: db.sheet_names(author).await?,
        ..ListSetting::default()
    };
    let as_author = Call {
        actor: Person {
            id: author,
            ..Person::nobody()
        },
        ..call.clone()
    };
    let list = notation::participants(text, &setting)?;
    let tried = lists::try_out(db, &as_author, game, &list).await?;
    if tried.game != game {
        return Err(table::Refusal::from(Illegal::WrongGame(game)).into());
    }
    Ok(tried)
}

pub async fn answer_all(
    db: &mut Reader<'_>,
    call: &Call,
    referee: &mut Referee<'_>,
) -> Result<(), Failure> {
    while let Some((summons, combat)) = referee.next_summons() {
        if combat.fighter(summons.owner).is_none() {
            continue;
        }
        let game = combat.game;
        match creatures(db, call, summons.author, game, &summons.text).await {
            Ok(creatures) => referee.summon(&summons, Some(&creatures))?,
            // A trigger whose creature cannot be made does not hold up the fight.
            Err(Failure::Refused(_)) if !summons.is_asked_for => referee.summon(&summons, None)?,
            Err(failure) => return Err(failure),
        }
    }
    Ok(())
}
