//! Commands that act on a table, and the load–decide–save step that they share with its buttons.

use super::{Failure, Form, Outcome, Scene, TableCommand, attacks};
use crate::{
    name::Name,
    notation::{self, Participant, Quantity, Sheet},
    resolver::{Condition, Dice, Game, Infliction, Tally, d8::Face},
    store::Db,
    table::{Call, ChannelId, ExchangeId, Focus, Named, Person, Post, Referee, Refusal, Table, Time, UserId},
};

/// Dice that count what they show.
pub(super) struct Counted<'a> {
    dice: &'a mut dyn Dice,
    pub tally: Tally,
}

impl<'a> Counted<'a> {
    pub fn new(dice: &'a mut dyn Dice) -> Self {
        Self { dice, tally: Tally::default() }
    }
}

impl Dice for Counted<'_> {
    fn roll(&mut self, sides: u16) -> u16 {
        let face = self.dice.roll(sides);
        if !self.dice.is_scripted() {
            self.tally.count(sides, face);
        }
        face
    }
}

/// A loaded table, on the way to one action.
pub(super) struct LoadedTable<'a, 'c> {
    pub db: &'a mut Db<'c>,
    pub dice: Counted<'a>,
    pub call: &'a Call,
    pub table: Table,
}

impl<'a, 'c> LoadedTable<'a, 'c> {
    pub async fn load(db: &'a mut Db<'c>, dice: &'a mut dyn Dice, call: &'a Call) -> Result<Self, Failure> {
        let table = Table { guild: call.guild, ..db.table(call.channel).await? };
        Ok(Self { db, dice: Counted::new(dice), call, table })
    }

    pub async fn with_exchange(mut self, id: ExchangeId) -> Result<Self, Failure> {
        if self.table.exchange(id).is_err() {
            let exchange = self.db.exchange(self.call.channel, id).await?;
            self.table.include(exchange);
        }
        Ok(self)
    }

    /// Decides, and only then saves.
    pub fn act(mut self, decide: impl FnOnce(&mut Referee<'_>) -> Result<Focus, Refusal>) -> Result<Outcome, Failure> {
        let mut act = Referee::new(self.table, self.call, &mut self.dice);
        let focus = decide(&mut act)?;
        let (table, changes) = act.finish(&focus);
        self.db.save(self.call, &table, &changes, &self.dice.tally)?;
        Ok(Outcome::Scene(Box::new(Scene { table, changes, focus, spent_menu: None })))
    }

    /// As [`Self::act`], answering in the message that was pressed, if any.
    pub fn act_in_place(
        self,
        decide: impl FnOnce(&mut Referee<'_>) -> Result<Focus, Refusal>,
    ) -> Result<Outcome, Failure> {
        self.act(|act| {
            act.in_place();
            decide(act)
        })
    }

    /// The sheets that `list` may name: the actor's, then `player`'s.
    pub async fn shelf(
        &mut self,
        list: &[Participant],
        player: Option<&Person>,
    ) -> Result<Vec<(UserId, Sheet)>, Failure> {
        let names: Vec<&Name> = list.iter().map(|participant| &participant.name).collect();
        let mut shelf = Vec::new();
        for user in [Some(self.call.actor.id), player.map(|player| player.id)].into_iter().flatten() {
            shelf.extend(self.db.sheets_named(user, &names).await?.into_iter().map(|sheet| (user, sheet)));
        }
        Ok(shelf)
    }

    pub async fn add(mut self, list: &str, player: Option<Person>) -> Result<Outcome, Failure> {
        self.table.live()?.check_gm(self.call.actor.id)?;
        let list = notation::participants(list)?;
        let shelf = self.shelf(&list, player.as_ref()).await?;
        self.act_in_place(|act| act.add(&list, player, &shelf))
    }

    pub async fn join_as(mut self, text: &str) -> Result<Outcome, Failure> {
        let list = notation::participants_or_own(text, &self.call.actor.name)?;
        let shelf = self.shelf(&list, None).await?;
        self.act_in_place(|act| act.join(&list, &shelf))
    }

    pub fn check_not_joined(&self) -> Result<(), Refusal> {
        self.table
            .live()?
            .joined_as(self.call.actor.id)
            .map_or(Ok(()), |fighter| Err(Refusal::AlreadyIn(fighter.name.clone())))
    }

    /// Joins with nothing typed: with the only sheet, a choice of sheets, or the user's own name.
    pub async fn join(self) -> Result<Outcome, Failure> {
        self.check_not_joined()?;
        let (combat, actor) = (self.table.live()?, &self.call.actor);
        let mut sheets = self.db.sheets(actor.id).await?;
        sheets.retain(|sheet| sheet.stats.game() == combat.game);
        match sheets.pop() {
            None if combat.game == Game::Dragoes => Ok(Outcome::Form(Form::Join(combat.era, actor.name.clone()))),
            None => self.act_in_place(|act| act.join(&[Participant::named(actor.name.clone())], &[])),
            Some(sheet) if sheets.is_empty() => {
                self.act_in_place(|act| act.join(&[Participant::named(sheet.name.clone())], &[(actor.id, sheet)]))
            }
            Some(sheet) => {
                sheets.push(sheet);
                Ok(Outcome::SheetMenu { era: combat.era, menu: self.call.stamp, sheets })
            }
        }
    }
}

fn face(number: i64) -> Result<Face, Refusal> {
    Face::new(number).ok_or(notation::Mistake::Number(Quantity::Face).into())
}

pub(super) async fn command(
    db: &mut Db<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    action: TableCommand,
) -> Result<Outcome, Failure> {
    let mut sitting = LoadedTable::load(db, dice, call).await?;
    let user = call.actor.id;
    match action {
        TableCommand::Attack { play, target, attacker } => {
            let attacker = sitting.table.attacker(user, attacker.map(Named::Typed).as_ref())?;
            let declared = attacks::read(sitting.db, &sitting.table, user, &attacker, &play).await?;
            sitting.act(|act| act.attack(ExchangeId(call.stamp.0), attacker, declared, target.map(Named::Typed)))
        }
        TableCommand::Defend { play, fighter } => {
            let defence = attacks::in_game(&sitting.table, notation::defence(&play))?;
            sitting.table.include(sitting.db.undefended(call.channel, user).await?);
            sitting.act(|act| act.defend(&defence, fighter.as_deref()))
        }
        TableCommand::Modify { side, from, to } => {
            let (from, to) = (face(from)?, to.map(face).transpose()?);
            let is_gm = sitting.table.is_gm(user);
            sitting.table.include(sitting.db.latest_exchange(call.channel, (!is_gm).then_some(user)).await?);
            let last = sitting.db.last_step(&sitting.table).await?;
            sitting.act(|act| act.modify(side, from, to, last))
        }
        TableCommand::Initiative(list) => {
            let list = list.as_deref().map(notation::participants).transpose()?.unwrap_or_default();
            let shelf = sitting.shelf(&list, None).await?;
            sitting.act(|act| act.initiative(&list, &shelf))
        }
        TableCommand::Next => sitting.act(|act| act.next_turn()),
        TableCommand::Join(None) => sitting.join().await,
        TableCommand::Join(Some(text)) => sitting.join_as(&text).await,
        TableCommand::Add { list, player } => sitting.add(&list, player).await,
        TableCommand::Adjust(list) => sitting.act(|act| act.adjust(&notation::participants(&list)?)),
        TableCommand::Remove(fighter) => sitting.act(|act| act.remove(&fighter)),
        TableCommand::Pass { fighter, to } => sitting.act(|act| act.pass(&fighter, to)),
        TableCommand::MoveTurn(fighter) => sitting.act(|act| act.move_turn(&fighter)),
        TableCommand::Rules(patch) => sitting.act(|act| act.rules(patch)),
        TableCommand::SeatGm(person) => sitting.act(|act| act.seat_gm(person)),
        TableCommand::End => sitting.act(|act| act.end()),
        TableCommand::Harm { targets, reserve, amount } => {
            sitting.act(|act| act.harm(&targets, reserve, Quantity::Amount.check(amount)?))
        }
        TableCommand::Heal { targets, reserve, amount } => {
            sitting.act(|act| act.heal(&targets, reserve, Quantity::Amount.check(amount)?))
        }
        TableCommand::Mark { targets, condition, turns } => {
            let turns = turns.map(|turns| Quantity::Turns.check(turns)).transpose()?;
            let condition = Condition::new(Name::new(&condition)?);
            sitting.act(|act| act.mark(&targets, Infliction { condition, turns }))
        }
        TableCommand::Unmark { targets, condition } => sitting.act(|act| act.unmark(&targets, &condition)),
        TableCommand::Undo => {
            let last = sitting.db.last_step(&sitting.table).await?;
            if let Some(id) = last.as_ref().and_then(|step| step.exchange) {
                sitting = sitting.with_exchange(id).await?;
            }
            sitting.act(|act| act.undo(last))
        }
    }
}

pub(super) async fn posted(db: &mut Db<'_>, channel: ChannelId, post: Post, now: Time) -> Result<(), Failure> {
    let mut table = db.table(channel).await?;
    let changes = table.posted(post);
    db.save_game(&table, &changes, now)
}
