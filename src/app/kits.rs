//! Gives fighters what they can do, from their lists and their sheets.

use std::sync::{Arc, OnceLock};

use crate::{
    app::{Failure, Fault},
    name::Name,
    notation,
    resolver::Game,
    sheet::{Abilities, Kit, KnownNames, Sheet},
    store::Reader,
    table::{Attacker, Call, Combat, Fighter, Owner, SheetRef, Table, UserId},
};

/// The abilities of one character, as an attack's text may call on them.
#[derive(Debug, Clone)]
pub struct Character {
    pub name: Name,
    pub game: Game,
    pub abilities: Abilities,
    /// A user may have hundreds of sheets, so only the one that is played gets compiled.
    kit: OnceLock<Arc<Kit>>,
}

impl Character {
    fn new(name: &Name, game: Game, abilities: Abilities) -> Self {
        Self {
            name: name.clone(),
            game,
            abilities,
            kit: OnceLock::new(),
        }
    }

    fn of_sheet(sheet: &Sheet, owner: UserId) -> Self {
        Self::new(
            &sheet.name,
            sheet.stats.game(),
            sheet.abilities_by(owner.into()),
        )
    }

    pub fn kit(&self) -> &Kit {
        self.kit
            .get_or_init(|| notation::kit(self.abilities.clone(), self.game))
    }

    /// All that these characters' texts may call on.
    pub fn names(characters: &[Self]) -> KnownNames {
        if let [only] = characters {
            return only.kit().names.clone();
        }
        let mut names = KnownNames::default();
        for character in characters {
            names.extend(&notation::names_in(&character.abilities));
        }
        names
    }
}

/// The one loader: it makes a table ready to play. The party's members also take the numbers of any
/// sheet that has changed.
pub async fn equip(
    db: &mut Reader<'_>,
    table: &mut Table,
    actor: Option<UserId>,
) -> Result<(), Fault> {
    let live = table.combat.as_mut().filter(|combat| !combat.ended);
    equip_all(
        db,
        actor,
        live.into_iter().chain(&mut table.party).collect(),
    )
    .await
}

/// For a combat that belongs to no table.
pub async fn equip_combat(
    db: &mut Reader<'_>,
    actor: Option<UserId>,
    combat: &mut Combat,
) -> Result<(), Fault> {
    equip_all(db, actor, vec![combat]).await
}

/// For a combat whose fighters have no sheets of users.
pub fn equip_ready(combat: &mut Combat) {
    equip_from(&[], combat);
}

/// The call's table, for a question about it.
pub async fn equipped_table(db: &mut Reader<'_>, call: &Call) -> Result<Table, Fault> {
    let mut table = db.channel(call.channel).await?.table;
    equip(db, &mut table, Some(call.actor.id)).await?;
    Ok(table)
}

async fn equip_all(
    db: &mut Reader<'_>,
    actor: Option<UserId>,
    mut combats: Vec<&mut Combat>,
) -> Result<(), Fault> {
    let mut wanted: Vec<SheetRef> = Vec::new();
    for fighter in combats.iter_mut().flat_map(|combat| &mut combat.fighters) {
        let is_equipped = fighter.is_equipped();
        let Some(sheet) = &mut fighter.sheet else {
            continue;
        };
        sheet.unconfirmed &= Some(sheet.user) != actor;
        if !is_equipped && !sheet.unconfirmed && !wanted.contains(sheet) {
            wanted.push(sheet.clone());
        }
    }
    let mut sheets = Vec::new();
    if !wanted.is_empty() {
        sheets = db.sheets_in_play(&wanted).await?;
    }

    for combat in combats {
        if !combat.fighters.iter().all(Fighter::is_equipped) {
            equip_from(&sheets, combat);
        }
    }
    Ok(())
}

fn equip_from(sheets: &[(UserId, Arc<Sheet>)], combat: &mut Combat) {
    let is_party = combat.is_party();
    for place in 0..combat.fighters.len() {
        let (earlier, later) = combat.fighters.split_at_mut(place);
        let fighter = &mut later[0];
        if fighter.is_equipped() {
            continue;
        }
        let game = fighter.game().unwrap_or(combat.game);
        let sheet = sheet_of(fighter, game, sheets);
        let twin = earlier.last().filter(|twin| {
            twin.sheet == fighter.sheet
                && twin.item_actions().eq(fighter.item_actions())
                && twin.abilities == fighter.abilities
                && twin.kit().game == game
        });
        let kit = match twin.and_then(Fighter::shared_kit) {
            Some(kit) => kit.clone(),
            None => compile(fighter, sheet, game),
        };
        fighter.equip(kit);
        if is_party && let Some((_, sheet)) = sheet {
            fighter.catch_up_with_sheet(sheet.build());
        }
    }
    combat.refresh_auras();
}

fn sheet_of<'a>(
    fighter: &Fighter,
    game: Game,
    sheets: &'a [(UserId, Arc<Sheet>)],
) -> Option<&'a (UserId, Arc<Sheet>)> {
    let own = fighter.sheet.as_ref().filter(|own| !own.unconfirmed)?;
    sheets.iter().find(|(user, sheet)| {
        own.user == *user && own.name.same(&sheet.name) && sheet.stats.game() == game
    })
}

fn compile(fighter: &Fighter, sheet: Option<&(UserId, Arc<Sheet>)>, game: Game) -> Arc<Kit> {
    let mut abilities = fighter.abilities.clone();
    if let Some((owner, sheet)) = sheet {
        abilities.fill_from(sheet.abilities_by((*owner).into()));
    }
    abilities.fill_from(Abilities {
        attacks: Vec::new(),
        techniques: fighter.item_actions().collect(),
    });
    notation::kit(abilities, game)
}

/// The characters that an attack may call on. The user's sheets are read only if they could add to
/// those.
pub async fn of_attacker(
    db: &mut Reader<'_>,
    table: &Table,
    user: UserId,
    attacker: &Attacker,
) -> Result<Vec<Character>, Failure> {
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
    Ok(characters(table, user, attacker, &sheets))
}

/// Whether the GM listed the fighter for this player, who may have a sheet of its name.
fn may_have_a_sheet(fighter: &Fighter, user: UserId) -> bool {
    fighter.sheet.is_none() && fighter.owner == Owner::Player(user)
}

/// `sheets` are the user's.
pub fn characters(
    table: &Table,
    user: UserId,
    attacker: &Attacker,
    sheets: &[Sheet],
) -> Vec<Character> {
    match attacker {
        Attacker::Fighter(id) => {
            Vec::from_iter(table.fighter(*id).map(|one| of_fighter(one, user, sheets)))
        }
        Attacker::Person(Some(label))
            if let Ok(named) = crate::name::pick(label.as_str(), sheets, |sheet| &sheet.name) =>
        {
            vec![Character::of_sheet(named, user)]
        }
        Attacker::Person(_) => sheets
            .iter()
            .map(|sheet| Character::of_sheet(sheet, user))
            .collect(),
    }
}

fn of_fighter(fighter: &Fighter, user: UserId, sheets: &[Sheet]) -> Character {
    let kit = fighter.kit();
    let mut character = Character::new(&fighter.name, kit.game, kit.abilities.clone());
    let named = |name: &Name| {
        sheets
            .iter()
            .find(|sheet| sheet.name.same(name) && sheet.stats.game() == kit.game)
    };
    if may_have_a_sheet(fighter, user)
        && let Some(sheet) = named(&fighter.name).or(named(&fighter.name.stem_and_number().0))
    {
        character
            .abilities
            .fill_from(sheet.abilities_by(user.into()));
    } else if let Some(kit) = fighter.shared_kit() {
        character.kit = OnceLock::from(kit.clone());
    }
    character
}
