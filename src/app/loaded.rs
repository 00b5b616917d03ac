//! Load, decide, save: the one way in which a table is changed.

use super::{
    Failure, Focus, Outcome, Scene,
    delivery::{Answering, Delivery},
    kits, pings, scene, summons,
};
use crate::{
    app::Backstage,
    name::Name,
    posts::{Channel, MessageId},
    resolver::{Dice, Tally},
    sheet::Encounter,
    store::{Change, Stashed, Writer},
    table::{
        self, Call, Event, ExchangeId, MenuId, Referee, Report, Seen, Table, TurnStamp, Viewer,
    },
};

/// Dice that count what they show.
pub struct CountedDice<'a> {
    dice: &'a mut dyn Dice,
    tally: Tally,
}

impl Dice for CountedDice<'_> {
    fn roll(&mut self, sides: u16) -> u16 {
        let face = self.dice.roll(sides);
        if !self.dice.is_scripted() {
            self.tally.count(sides, face);
        }
        face
    }
}

/// A table on the way to one action.
pub struct LoadedTable<'a, 'c> {
    pub db: &'a mut Writer<'c>,
    pub dice: CountedDice<'a>,
    pub call: &'a Call,
    pub channel: Channel,
    /// The pressed message, if the answer should take its place.
    in_place_of: Option<MessageId>,
    /// It is a command, whose text Discord shows with a public answer.
    is_typed: bool,
    /// A private menu whose stash goes, if the action succeeds.
    used_menu: Option<MenuId>,
    pub encounters_used: Vec<Encounter>,
    /// The table as it was stored, and those who have left their ambush since, to act.
    pub sprung: Option<(Table, Vec<Name>)>,
    /// The answer tells of earlier actions too: the table before them, and what the panel says of them.
    pub since: Option<(Table, Vec<Event>)>,
}

impl<'a, 'c> LoadedTable<'a, 'c> {
    pub async fn load(
        db: &'a mut Writer<'c>,
        dice: &'a mut dyn Dice,
        call: &'a Call,
    ) -> Result<Self, Failure> {
        let mut channel = db.channel(call.channel).await?;
        channel.table.guild = call.guild;
        kits::equip(db, &mut channel.table, Some(call.actor.id)).await?;
        Ok(Self {
            db,
            dice: CountedDice {
                dice,
                tally: Tally::default(),
            },
            call,
            channel,
            in_place_of: None,
            is_typed: false,
            used_menu: None,
            encounters_used: Vec::new(),
            sprung: None,
            since: None,
        })
    }

    pub fn table(&self) -> &Table {
        &self.channel.table
    }

    pub async fn with_exchange(mut self, id: ExchangeId) -> Result<Self, Failure> {
        if self.table().exchange(id).is_err() {
            let exchange = self.db.exchange(self.call.channel, id).await?;
            self.channel.include(exchange);
        }
        Ok(self)
    }

    /// If `named` lies in wait, it is in the fight for the action that follows, and stays if that succeeds.
    pub async fn spring(&mut self, named: Option<&str>) -> Result<(), Failure> {
        if let Some(tag) = named.and_then(|typed| self.table().ambusher(self.call, typed)) {
            let earlier = self.table().clone();
            self.sprung = Some((earlier, self.channel.table.spring(Some(tag))?));
            kits::equip(self.db, &mut self.channel.table, Some(self.call.actor.id)).await?;
        }
        Ok(())
    }

    pub fn using_up(self, menu: MenuId) -> Self {
        Self {
            used_menu: Some(menu),
            ..self
        }
    }

    pub fn in_place_of(self, pressed: Option<MessageId>) -> Self {
        Self {
            in_place_of: pressed,
            ..self
        }
    }

    /// A referee with its own copy of the table.
    pub fn referee(&mut self) -> Referee<'_> {
        Referee::new(self.channel.table.clone(), self.call, &mut self.dice)
    }

    /// Carries out an action that says what its answer shows.
    pub async fn act(
        mut self,
        decide: impl FnOnce(&mut Referee<'_>) -> Result<Focus, table::Refusal>,
    ) -> Result<Outcome, Failure> {
        let mut referee = Referee::new(self.channel.table.clone(), self.call, &mut self.dice);
        if let Some((earlier, names)) = self.sprung.take() {
            referee.after_springing(&earlier, names);
            referee.greet_latecomers()?;
            self.channel.table = earlier;
        }
        let mut focus = decide(&mut referee)?;
        kits::equip(self.db, referee.table_to_equip(), Some(self.call.actor.id)).await?;
        referee.greet_latecomers()?;
        summons::answer_all(self.db, self.call, &mut referee).await?;
        let (table, report) = referee.finish();
        if let (Focus::Fighters(shown), Ok(earlier), Ok(now)) =
            (&mut focus, self.channel.table.in_play(), table.in_play())
        {
            let others: Vec<_> = now
                .changed_since(earlier)
                .into_iter()
                .filter(|id| !shown.contains(id))
                .collect();
            shown.extend(others);
        }

        let mut after = self.with_table(table);
        let before = &self.channel;
        let answering = Answering {
            stamp: self.call.id,
            in_place_of: self.in_place_of,
        };
        let (earlier, news) = match &self.since {
            Some((table, news)) => (table, news),
            None => (&before.table, &report.events),
        };
        let delivery = Delivery::plan(before, &mut after, &focus, news, answering);
        let pings = pings::after(self.db, earlier, &after.table, &focus, news, self.call).await?;
        let backstage = Backstage::of(&before.table, &after.table, self.call);

        let new_markers = scene::new_markers(&before.table, &report.events);

        let offers_sheet = scene::joined_without_numbers(&before.table, &after.table, self.call);
        let is_duel = after
            .table
            .combat
            .as_ref()
            .is_some_and(|combat| combat.is_duel);
        let happened = self.save(&after, &report)?;
        let scene = Scene {
            channel: Seen::by(Viewer::Anyone, after),
            events: report.events,
            happened,
            focus,
            pings,
            backstage,
            new_markers,
            offers_sheet,
            note: None,
            is_secret: report.has_secrets && self.is_typed,
            duellist: is_duel.then(|| self.call.actor.name.clone()),
            crowded_out: report.crowded_out,
            delivery,
        };
        Ok(Outcome::Scene(scene.into()))
    }

    /// Carries out an action whose answer shows `focus`.
    pub async fn act_showing(
        self,
        focus: Focus,
        decide: impl FnOnce(&mut Referee<'_>) -> Result<(), table::Refusal>,
    ) -> Result<Outcome, Failure> {
        self.act(|referee| decide(referee).map(|()| focus)).await
    }

    /// Shows something again, changing nothing in the game.
    pub async fn show(self, focus: Focus) -> Result<Outcome, Failure> {
        self.act(|_| Ok(focus)).await
    }

    /// Saves that something outside the game happened here, with the dice that it rolled.
    pub fn save_aside(mut self) -> Result<(), Failure> {
        let mut referee = self.referee();
        referee.note_aside();
        let (table, report) = referee.finish();
        self.save(&self.with_table(table), &report)?;
        Ok(())
    }

    fn with_table(&self, table: Table) -> Channel {
        Channel {
            table,
            panel: self.channel.panel.clone(),
            cards: self.channel.cards.clone(),
        }
    }

    /// Says whether anything happened in the game.
    fn save(&mut self, after: &Channel, report: &Report) -> Result<bool, Failure> {
        let change = Change {
            before: &self.channel,
            after,
        };
        self.db.save_action(self.call, change, report)?;
        if let Some(undone) = &report.taken_back {
            self.db
                .stash(self.call, &Stashed::Undone(undone.clone().into()))?;
        }
        if let Some(menu) = self.used_menu {
            self.db.unstash(menu.into());
        }
        for encounter in &self.encounters_used {
            self.db.save_encounter(self.call, encounter)?;
        }
        if change.happened() {
            self.db.add_tally(self.call, &self.dice.tally);
        }
        Ok(change.happened())
    }

    /// The action is a command, and not a press.
    pub fn typed(self) -> Self {
        Self {
            is_typed: true,
            ..self
        }
    }

    /// Acts, if it is still the turn that the button was made for.
    pub async fn in_turn(
        self,
        turn: TurnStamp,
        focus: Focus,
        decide: impl FnOnce(&mut Referee<'_>) -> Result<(), table::Refusal>,
    ) -> Result<Outcome, Failure> {
        self.table().same_turn(turn)?;
        self.act_showing(focus, decide).await
    }
}
