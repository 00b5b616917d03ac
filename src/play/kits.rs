//! Reading what fighters can do, from their lists and their sheets.

use std::sync::Arc;

use crate::{
    name::Name,
    notation,
    play::{Failure, Fault},
    resolver::Game,
    sheet::{Abilities, Kit, Sheet},
    store::Reader,
    table::{Attacker, Call, Combat, Fighter, Owner, SheetRef, Table, UserId},
};

/// The abilities of one character, as an attack's text may call on them.
#[derive(Debug, Clone)]
pub struct Repertoire {
    pub name: Name,
    pub game: Game,
    pub abilities: Abilities,
}

impl Repertoire {
    fn of_sheet(sheet: &Sheet, owner: UserId) -> Self {
        Self {
            game: sheet.stats.game(),
            abilities: notation::with_each_amount(sheet.abilities_by(owner.into())),
            name: sheet.name.clone(),
        }
    }
    pub fn of(fighter: &Fighter, game: Game) -> Self {
        Self {
            name: fighter.name.clone(),
            game,
            abilities: fighter.kit().abilities.clone(),
        }
    }
}

/// Gives a kit to each of a combat's or a party's fighters that has none. A sheet is read if whoever played the fighter brought it in.
pub async fn equip(
    db: &mut Reader<'_>,
    actor: Option<UserId>,
    combat: &mut Combat,
) -> Result<(), Fault> {
    for sheet in combat
        .fighters
        .iter_mut()
        .filter_map(|fighter| fighter.sheet.as_mut())
    {
        sheet.unconfirmed &= Some(sheet.user) != actor;
    }

    let lacking = combat
        .fighters
        .iter()
        .filter(|fighter| fighter.kit.is_none());
    let mut wanted: Vec<&SheetRef> = lacking
        .filter_map(|fighter| fighter.sheet.as_ref())
        .collect();
    wanted.retain(|sheet| !sheet.unconfirmed);
    wanted.dedup();
    let mut sheets = Vec::new();
    if !wanted.is_empty() {
        sheets = db.sheets_in_play(&wanted).await?;
    }

    for fighter in combat
        .fighters
        .iter_mut()
        .filter(|fighter| fighter.kit.is_none())
    {
        let game = fighter.game().unwrap_or(combat.game);
        let is_its = |(user, sheet): &&(UserId, Sheet)| {
            let own = fighter.sheet.as_ref();
            own.is_some_and(|own| own.user == *user && own.name.same(&sheet.name))
                && sheet.stats.game() == game
        };
        let sheet = sheets.iter().find(is_its);
        fighter.equip(Arc::new(read(fighter, sheet, game)));
    }
    combat.refresh_auras();
    Ok(())
}

fn read(fighter: &Fighter, sheet: Option<&(UserId, Sheet)>, game: Game) -> Kit {
    let mut abilities = fighter.abilities.clone();
    if let Some((owner, sheet)) = sheet {
        abilities.fill_from(sheet.abilities_by((*owner).into()));
    }
    notation::kit(abilities, game, sheet.map(|(_, sheet)| sheet.build()))
}

pub async fn equip_in_play(
    db: &mut Reader<'_>,
    table: &mut Table,
    actor: Option<UserId>,
) -> Result<(), Fault> {
    match &mut table.combat {
        Some(combat) if !combat.ended => equip(db, actor, combat).await,
        Some(_) | None => equip_party(db, table, actor).await,
    }
}

/// Its members take the numbers of any sheet that has changed.
pub async fn equip_party(
    db: &mut Reader<'_>,
    table: &mut Table,
    actor: Option<UserId>,
) -> Result<(), Fault> {
    if let Some(party) = &mut table.party {
        equip(db, actor, party).await?;
        party
            .fighters
            .iter_mut()
            .for_each(Fighter::catch_up_with_sheet);
    }
    Ok(())
}

/// The call's table, for a question about it.
pub async fn equipped_table(db: &mut Reader<'_>, call: &Call) -> Result<Table, Fault> {
    let mut table = db.channel(call.channel).await?.table;
    equip_in_play(db, &mut table, Some(call.actor.id)).await?;
    equip_party(db, &mut table, Some(call.actor.id)).await?;
    Ok(table)
}

/// The repertoires that an attack may call on. The user's sheets are read only if they could add to it.
pub async fn of_attacker(
    db: &mut Reader<'_>,
    table: &Table,
    user: UserId,
    attacker: &Attacker,
) -> Result<Vec<Repertoire>, Failure> {
    let needs_sheets = match attacker {
        Attacker::Fighter(id) => table
            .fighter(*id)
            .is_some_and(|one| may_have_a_sheet(one, user)),
        Attacker::Person(_) => true,
    };
    let sheets = if needs_sheets {
        db.sheets(user).await?
    } else {
        Vec::new()
    };
    Ok(repertoires(table, user, attacker, &sheets))
}

/// The GM listed it for this player, who may have a sheet of its name.
fn may_have_a_sheet(fighter: &Fighter, user: UserId) -> bool {
    fighter.sheet.is_none() && fighter.owner == Owner::Player(user)
}

/// `sheets` are the user's.
pub fn repertoires(
    table: &Table,
    user: UserId,
    attacker: &Attacker,
    sheets: &[Sheet],
) -> Vec<Repertoire> {
    match attacker {
        Attacker::Fighter(id) => Vec::from_iter(
            table
                .fighter(*id)
                .map(|one| of_fighter(one, table.game(), user, sheets)),
        ),
        Attacker::Person(Some(label))
            if let Ok(named) = crate::name::pick(label.as_str(), sheets, |sheet| &sheet.name) =>
        {
            vec![Repertoire::of_sheet(named, user)]
        }
        Attacker::Person(_) => sheets
            .iter()
            .map(|sheet| Repertoire::of_sheet(sheet, user))
            .collect(),
    }
}

fn of_fighter(fighter: &Fighter, game: Game, user: UserId, sheets: &[Sheet]) -> Repertoire {
    let mut repertoire = Repertoire::of(fighter, game);
    let named = |name: &Name| {
        sheets
            .iter()
            .find(|sheet| sheet.name.same(name) && sheet.stats.game() == game)
    };
    if may_have_a_sheet(fighter, user)
        && let Some(sheet) = named(&fighter.name).or(named(&fighter.name.stem_and_number().0))
    {
        repertoire
            .abilities
            .fill_from(notation::with_each_amount(sheet.abilities_by(user.into())));
    }
    repertoire
}
