//! Reading a list of participants, with the sheets and the encounters that it may name.

use super::Refusal;
use crate::{
    app::{
        Failure, Fault,
        ready::{self, Answering},
    },
    limits::Limit,
    name::Name,
    notation,
    notation::ListSetting,
    resolver::{Author, Game, Roller},
    sheet::{Encounter, Participant},
    store::Reader,
    table::{Call, Combat, Fighter, OwnedSheet, Referee, Settings, Table, UserId},
};

/// `known` starts as the names of the user's sheets and encounters.
pub fn list_setting(table: &Table, call: &Call, mut known: Vec<Name>) -> ListSetting {
    let in_play = table.in_play().ok();
    known.push(call.actor.name.clone());
    known.extend(
        in_play
            .into_iter()
            .flat_map(|combat| Fighter::names(&combat.fighters)),
    );
    let mentioned = call
        .mentions
        .iter()
        .map(|mention| mention.person.name.clone());
    ListSetting {
        game: table.game(),
        known,
        mentioned: mentioned.collect(),
        author: Some(call.actor.id.into()),
    }
}

/// The names that a user's lists may use.
pub struct Library {
    pub sheets: Vec<Name>,
    pub encounters: Vec<Encounter>,
    borrowed: Vec<Encounter>,
    /// Whose the borrowed ones are.
    lender: Option<UserId>,
}

#[derive(Default)]
pub struct ReadList {
    pub participants: Vec<Participant>,
    /// Those that it drew on.
    pub encounters: Vec<Encounter>,
    /// It drew on an encounter of another GM, and so means that GM's sheets first.
    pub is_borrowed: bool,
}

impl ReadList {
    pub fn of(names: Vec<Name>) -> Self {
        Self {
            participants: names.into_iter().map(Participant::named).collect(),
            ..Self::default()
        }
    }
}

/// Whose numbers they are, if a list has only numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Nameless {
    Refused,
    Callers,
}

impl Library {
    pub async fn of(db: &mut Reader<'_>, user: UserId) -> Result<Self, Fault> {
        Ok(Self {
            sheets: db.sheet_names(user).await?,
            encounters: db.encounters(user).await?,
            borrowed: Vec::new(),
            lender: None,
        })
    }

    /// With those of the GM who lends them theirs in this channel. Their own come first.
    pub async fn at(db: &mut Reader<'_>, table: &Table, user: UserId) -> Result<Self, Fault> {
        let mut library = Self::of(db, user).await?;
        if let Some(lender) = table.lender(user) {
            let own = library.names();
            let is_free = |name: &Name| own.iter().all(|other| !other.same(name));
            let lent = Self::of(db, lender.id).await?;
            library.lender = Some(lender.id);
            library
                .sheets
                .extend(lent.sheets.into_iter().filter(is_free));
            library.borrowed = lent
                .encounters
                .into_iter()
                .filter(|one| is_free(&one.name))
                .collect();
        }
        Ok(library)
    }

    pub fn names(&self) -> Vec<Name> {
        let encounters = self
            .encounters
            .iter()
            .chain(&self.borrowed)
            .map(|one| one.name.clone());
        self.sheets.iter().cloned().chain(encounters).collect()
    }

    pub fn read(
        &self,
        table: &Table,
        call: &Call,
        text: &str,
        nameless: Nameless,
    ) -> Result<ReadList, Refusal> {
        let setting = list_setting(table, call, self.names());
        let typed = match nameless {
            Nameless::Refused => notation::participants(text, &setting)?,
            Nameless::Callers => notation::participants_or_own(text, &call.actor.name, &setting)?,
        };
        let mut read = ReadList::default();
        self.expand(typed, &setting, &[], &mut read)?;
        Ok(read)
    }

    /// A sheet of the same name wins.
    fn encounter(&self, participant: &Participant) -> Option<&Encounter> {
        let name = &participant.name;
        if participant.is_mention
            || participant.is_ready
            || participant.tells_numbers()
            || self.sheets.iter().any(|sheet| sheet.same(name))
        {
            return None;
        }
        self.encounters
            .iter()
            .chain(&self.borrowed)
            .find(|encounter| encounter.name.same(name))
    }

    /// `within` are the encounters that are being expanded, whose names stand for themselves.
    fn expand(
        &self,
        list: Vec<Participant>,
        setting: &ListSetting,
        within: &[&Name],
        read: &mut ReadList,
    ) -> Result<(), Refusal> {
        for participant in list {
            let encounter = self
                .encounter(&participant)
                .filter(|one| !within.contains(&&one.name));
            let Some(encounter) = encounter else {
                read.participants.push(participant);
                Limit::Fighters.check(read.participants.len())?;
                continue;
            };
            let mut inner = self.list_of(encounter, setting)?;
            for one in &mut inner {
                one.hidden = participant.hidden.or(one.hidden);
                one.automatic = participant.automatic.or(one.automatic);
                one.lies_in_wait |= participant.lies_in_wait;
                one.advantage = participant.advantage.or(one.advantage);
                one.group = participant.group.clone().or(one.group.take());
            }
            if self.borrowed.contains(encounter) {
                read.is_borrowed = true;
            } else {
                read.encounters.push(encounter.clone());
            }
            for _ in 0..participant.copies {
                self.expand(
                    inner.clone(),
                    setting,
                    &[within, &[&encounter.name]].concat(),
                    read,
                )?;
            }
        }
        Ok(())
    }

    fn list_of(
        &self,
        encounter: &Encounter,
        setting: &ListSetting,
    ) -> Result<Vec<Participant>, Refusal> {
        let names = self.names();
        let is_lost = |used: &&Name| names.iter().all(|name| !name.same(used));
        if let Some(sheet) = encounter.sheets.iter().find(is_lost) {
            return Err(Refusal::EncounterLostSheet {
                encounter: encounter.name.clone(),
                sheet: sheet.clone(),
            });
        }
        let lender = self.lender.filter(|_| self.borrowed.contains(encounter));
        Ok(notation::participants(
            &encounter.list,
            &ListSetting {
                game: encounter.game,
                author: lender.map(Author::from).or(setting.author),
                ..setting.clone()
            },
        )?)
    }

    /// An encounter's own list, even if a sheet has its name.
    pub fn open(
        &self,
        table: &Table,
        call: &Call,
        encounter: &Encounter,
    ) -> Result<ReadList, Refusal> {
        let setting = list_setting(table, call, self.names());
        let mut read = ReadList::default();
        read.encounters.push(encounter.clone());
        self.expand(
            self.list_of(encounter, &setting)?,
            &setting,
            &[&encounter.name],
            &mut read,
        )?;
        Ok(read)
    }
}

/// The user's sheets that a list names.
pub async fn own_sheets(
    db: &mut Reader<'_>,
    user: UserId,
    list: &[Participant],
) -> Result<Vec<OwnedSheet>, Fault> {
    let names: Vec<&Name> = list.iter().map(|participant| &participant.name).collect();
    let sheets = db.sheets_named(user, &names).await?;
    Ok(sheets
        .into_iter()
        .map(|sheet| OwnedSheet { owner: user, sheet })
        .collect())
}

/// The combat that a list would open at an empty table. It is not stored.
pub async fn try_out(
    db: &mut Reader<'_>,
    call: &Call,
    game: Game,
    list: &[Participant],
) -> Result<Combat, Failure> {
    let sheets = own_sheets(db, call.actor.id, list).await?;
    let mut combat = open_apart(call, game, list.to_vec(), sheets)?;
    super::kits::equip_combat(db, Some(call.actor.id), &mut combat).await?;
    Ok(combat)
}

/// Its fighters have yet to be equipped.
pub fn open_apart(
    call: &Call,
    game: Game,
    mut list: Vec<Participant>,
    mut sheets: Vec<OwnedSheet>,
) -> Result<Combat, Failure> {
    let game = crate::table::game_of(&list, &sheets).unwrap_or(game);
    ready::add_sheets(&mut list, &mut sheets, game, Answering::AllWithoutNumbers)?;
    let table = Table {
        settings: Settings {
            game,
            ..Settings::default()
        },
        ..Table::default()
    };
    let mut dice = Roller::new(Vec::new());
    let mut referee = Referee::new(table, call, &mut dice);
    referee.initiative(&list, &sheets)?;
    Ok(referee.finish().0.combat.ok_or(Refusal::GONE)?)
}
