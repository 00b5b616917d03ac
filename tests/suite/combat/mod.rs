//! Random actions by random people, through the use cases, SQLite and the view.

mod abilities;
mod access;
mod alternation;
mod automatic;
mod campaign;
mod cards;
mod erasure;
mod ledger;
mod marked_word;
mod moves;
mod reach;

use std::collections::HashSet;

use curinga::internals::{
    app::{Failure, Focus, Input, Outcome, Shared},
    bot, features,
    features::{Control, Request, attack, combat},
    local::limits,
    posts::Subject,
    resolver::{Game, Reserve},
    table::{Combat, Direction, Event, Seen, Table, Turn, Viewer},
    ui::{DiceStyle, Edit, Emojis, Message, Reply, pictures::Icon},
    view::notes,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{
    combat::cards::{Cards, Look},
    support::{Room, connect, press, seeded},
};

const ACTIONS: usize = 350;

struct Fight {
    room: Room,
    database: sqlx::SqliteConnection,
    rng: StdRng,
    faces: Emojis,
    posted: Vec<Message>,
    cards: Cards,
    ledger: ledger::Ledger,
    seen: HashSet<std::mem::Discriminant<Event>>,
    /// From then on, the name of the one in wait is no secret.
    has_sprung: bool,
}

fn check_combat(combat: &Combat) {
    let ids: HashSet<_> = combat.fighters.iter().map(|fighter| fighter.id).collect();
    let names: HashSet<_> = combat
        .fighters
        .iter()
        .map(|fighter| fighter.name.key())
        .collect();
    assert_eq!(
        (ids.len(), names.len()),
        (combat.fighters.len(), combat.fighters.len())
    );
    assert_eq!(
        combat
            .order
            .iter()
            .filter(|id| ids.contains(id))
            .collect::<HashSet<_>>()
            .len(),
        combat.order.len()
    );
    if let Turn::Held(current) = combat.turn {
        assert_eq!(combat.order.iter().filter(|&&id| id == current).count(), 1);
    }
    for fighter in &combat.fighters {
        assert!(fighter.life().is_none_or(|life| fighter.lost.life <= life));
        assert!(
            fighter
                .resources
                .all()
                .iter()
                .filter(|one| !one.supply.is_item())
                .count()
                <= 4
        );
        assert!(
            fighter
                .resources
                .all()
                .iter()
                .all(|one| one.available() <= one.supply.most())
        );
        assert!(fighter.lost.guard <= fighter.capacity(Reserve::Guard));
        assert!(fighter.lost.armour <= fighter.capacity(Reserve::Armour));
        assert!(fighter.marks.len() <= 8 && fighter.marks.iter().all(|mark| mark.turns != Some(0)));
    }
}

fn check_message(message: &Message, for_gm: bool, has_sprung: bool) {
    let body = serde_json::json!(bot::new_body(message));
    assert_eq!(limits::message(&body), [""; 0]);
    if !(message.private && for_gm) {
        let file = message
            .file
            .iter()
            .filter(|file| file.name.ends_with(".md"));
        let mut text =
            serde_json::json!([body["content"], body["embeds"], body["components"]]).to_string();
        text.extend(file.map(|file| String::from_utf8_lossy(&file.bytes)));
        assert!(
            text.split(|c: char| !c.is_ascii_digit())
                .all(|number| number.len() != 4 || number == "9999"),
            "a secret in {text}"
        );
        assert!(
            !text.contains(moves::AMBUSHER) || has_sprung,
            "the ambush in {text}"
        );
        let is_owners_own = message.private && message.file.is_none();
        assert!(
            is_owners_own || moves::SECRETS.iter().all(|word| !text.contains(word)),
            "a secret in {text}"
        );
    }
}

/// What is stored of a table, leaving out what was loaded for one action.
fn stored_part(table: &Table) -> impl PartialEq + std::fmt::Debug {
    let documents = serde_json::json!([table.settings, table.combat, table.party]);
    (
        (table.seq > 0).then_some((table.seq, documents)),
        table.waiting(),
    )
}

impl Fight {
    async fn open(game: Game, seed: u64) -> Self {
        let room = Room::open(seed).await;
        let mut fight = Self {
            database: connect(&room.database()).await,
            room,
            rng: StdRng::seed_from_u64(seed),
            faces: {
                let faces = Emojis::default();
                Icon::all()
                    .zip(1 << 60..)
                    .for_each(|(icon, id)| faces.set(icon, id));
                faces
            },
            posted: Vec::new(),
            has_sprung: false,
            cards: Cards::new(),
            ledger: ledger::Ledger::default(),
            seen: HashSet::new(),
        };
        for who in 0..4 {
            for request in moves::sheets(game, &mut fight.rng) {
                fight.act(who, request).await.unwrap();
            }
        }
        let opening = combat::Request::Initiative(Some(moves::cast(game)[0].into()));
        fight.act(0, Request::from(opening)).await.unwrap();
        for who in [1, 2] {
            fight
                .act(
                    who,
                    Request::from(combat::Request::Join(Some("Lobo".into()))),
                )
                .await
                .unwrap();
        }
        fight
    }

    /// Their ids and documents, oldest first.
    async fn undo_steps(&mut self) -> Vec<(i64, String)> {
        sqlx::query_as("SELECT id, doc FROM undo_steps ORDER BY id")
            .fetch_all(&mut self.database)
            .await
            .unwrap()
    }

    /// Does one thing, checks all that must hold, and gives the outcome if it was not refused.
    async fn act(&mut self, who: usize, request: Request) -> Option<Outcome> {
        let before = self.room.table().await;
        self.room.call.now.0 += self.rng.random_range(0..200);
        let result = self.room.ask(who, request.clone()).await;
        // A failure shows these lines, which tell how the table came to it.
        if result.is_ok() {
            println!("{who}: {request:?}");
        }
        let after = self.room.table().await;
        after
            .combat
            .iter()
            .chain(&after.party)
            .for_each(check_combat);
        let for_gm = after
            .combat
            .iter()
            .chain(&after.party)
            .any(|combat| combat.is_gm(Room::person(who).id));
        let mut in_sight = after.combat.iter().flat_map(|combat| &combat.fighters);
        self.has_sprung |= in_sight.any(|one| one.name.as_str().contains(moves::AMBUSHER));
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(Failure::Refused(refusal)) => {
                assert_eq!(
                    before, after,
                    "{request:?} was refused, and changed the table"
                );
                let note = notes::refusal(&refusal);
                assert!(note.private);
                check_message(&note, for_gm, self.has_sprung);
                return None;
            }
            Err(fault) => panic!("{request:?}: {fault}"),
        };
        match &outcome {
            Outcome::Scene(scene) => {
                let stored = Seen::by(Viewer::Anyone, after.clone());
                assert_eq!(
                    stored_part(&scene.channel.table),
                    stored_part(&stored),
                    "after {request:?}"
                );
                self.ledger.check(&scene.channel.table);
                self.seen
                    .extend(scene.events.iter().map(std::mem::discriminant));
            }
            // A new sheet may give a fighter Poder, or its numbers.
            Outcome::Drawn(..) if matches!(request, Request::Press(Control::Sheets(_), _)) => {}
            // A question may offer a plain roll, which only counts as something that happened.
            Outcome::Drawn(..)
                if matches!(
                    request,
                    Request::Press(Control::Shared(Shared::Answer(..)), _)
                ) =>
            {
                assert_eq!(
                    Table {
                        seq: after.seq,
                        ..before.clone()
                    },
                    after
                );
            }
            Outcome::Drawn(..) | Outcome::Ask(..) => assert_eq!(before, after),
        }
        if let Outcome::Scene(scene) = &outcome
            && let Focus::Card(id) = scene.focus
        {
            self.cards
                .insert(id, Look::of(&self.room, Subject::Card(id)).await);
        }
        let style = DiceStyle {
            faces: Some(&self.faces),
            test_dice: false,
            commands: None,
        };
        let (answer, delivery) = features::draw(outcome.clone(), style);
        let outdated = delivery
            .outdated
            .into_iter()
            .chain(delivery.superseded)
            .chain(delivery.outdated_panel)
            .chain(delivery.elsewhere.into_iter().map(|(_, shown)| shown));
        for shown in outdated {
            let channel = self
                .room
                .app
                .channel(after.channel, shown.subject.exchange())
                .await
                .unwrap();
            let is_latest = channel.post_of(&shown.subject).is_same_message(shown.post);
            let channel = Seen::by(Viewer::Anyone, channel);
            if let Some(card) = shown
                .subject
                .exchange()
                .and_then(|id| self.cards.get_mut(&id))
            {
                card.apply(features::correction(
                    &channel,
                    &shown.subject,
                    is_latest,
                    DiceStyle::default(),
                ));
            }
            if let Edit::Replace(message) =
                features::correction(&channel, &shown.subject, is_latest, style)
            {
                check_message(&message, false, self.has_sprung);
            }
        }

        if let Reply::Post(message) | Reply::Update(message) = answer.reply {
            for message in [message].into_iter().chain(answer.follow_ups) {
                check_message(&message, for_gm, self.has_sprung);
                self.posted
                    .extend((!message.rows.is_empty()).then_some(message));
            }
        }
        Some(outcome)
    }

    async fn random_action(&mut self, game: Game) {
        let before = self.room.table().await;
        let gm = (0..4).find(|&who| {
            before
                .combat
                .as_ref()
                .is_some_and(|combat| combat.check_runs(Room::person(who).id).is_ok())
        });
        let who = gm
            .filter(|_| self.rng.random_bool(0.6))
            .unwrap_or_else(|| self.rng.random_range(0..4));
        let age = if self.rng.random_bool(0.8) {
            0
        } else {
            self.rng.random_range(0..12)
        };
        let pressed = self
            .posted
            .iter()
            .rev()
            .nth(age)
            .filter(|_| self.rng.random_bool(0.45));
        let request = pressed.and_then(|message| moves::press(&mut self.rng, message));
        let request = request.unwrap_or_else(|| moves::command(&mut self.rng, game, &before));
        // A modified result takes the place of the first, so its undo goes back to before that one.
        let revises = matches!(request, Request::Attack(attack::Request::Modify { .. }));
        let steps = self.undo_steps().await;
        let will_undo = self.rng.random_bool(0.2);
        let mut current = Cards::new();
        let mut panel = Look::default();
        if will_undo {
            current = self.current_cards().await;
            panel = Look::of(&self.room, Subject::Panel(Vec::new())).await;
        }
        let mut outcome = self.act(who, request.clone()).await;
        if let Some(Outcome::Drawn(answer, _)) = &outcome
            && let Reply::Form(form) = &answer.reply
        {
            let filled = moves::fill_in(&mut self.rng, game, Control::decode(&form.id).unwrap());
            outcome = self.act(who, filled).await;
        }
        let has_new_step = async |fight: &mut Self| {
            fight
                .undo_steps()
                .await
                .iter()
                .any(|step| !steps.contains(step))
        };
        if outcome.is_none() || revises || !will_undo || !has_new_step(self).await {
            return;
        }
        if self.rng.random_bool(0.3) {
            self.undo_and_redo().await;
        }
        while has_new_step(self).await {
            self.undo().await;
        }
        // An attack that was open before is undone whole, and with it any choice that it made.
        let went_on = matches!(&outcome, Some(Outcome::Scene(scene)) if matches!(scene.focus, Focus::Card(id) if before.exchange(id).is_ok()));
        if went_on {
            return;
        }
        assert_eq!(
            essence(self.room.table().await),
            essence(before),
            "after {request:?}"
        );
        assert_eq!(
            Look::of(&self.room, Subject::Panel(Vec::new())).await,
            panel,
            "after {request:?}"
        );
        for (id, look) in current {
            assert_eq!(self.cards[&id], look, "after {request:?}");
        }
    }

    async fn undo(&mut self) {
        for who in 0..4 {
            if self
                .act(who, Request::from(combat::Request::Undo))
                .await
                .is_some()
            {
                return;
            }
        }
        let table = self.room.table().await;
        panic!("nobody can undo a step in {table:?}");
    }

    async fn undo_and_redo(&mut self) {
        let stored = |mut table: Table| {
            table
                .combat
                .iter_mut()
                .flat_map(|combat| &mut combat.pending)
                .for_each(|one| one.is_overtaken = true);
            serde_json::json!([table.settings, table.combat, table.party, table.waiting()])
        };
        let (before, steps) = (
            stored(self.room.table().await),
            self.undo_steps().await.len(),
        );
        self.undo().await;
        let redo = Shared::Redo(self.room.table().await.combat.unwrap().redo.unwrap());
        // The second press of a double tap does nothing.
        for who in [0, 1, 2, 3, 0, 1, 2, 3] {
            self.act(who, press(Control::Shared(redo), Input::Click))
                .await;
        }
        assert_eq!(stored(self.room.table().await), before);
        assert_eq!(self.undo_steps().await.len(), steps);
    }

    /// Of the latest cards, those that say what they would if they were drawn now.
    async fn current_cards(&self) -> Cards {
        let mut current = Cards::new();
        for (&id, look) in self.cards.iter().rev().take(4) {
            if Look::of(&self.room, Subject::Card(id)).await == *look {
                current.insert(id, look.clone());
            }
        }
        current
    }

    /// No table is stuck: the buttons of each open attack bring it to an end, without its being cancelled.
    async fn finish_open_attacks(&mut self) {
        for _ in 0..600 {
            let table = self.room.table().await;
            let Some(open) = table.waiting().first().copied().cloned() else {
                return;
            };
            let seen = Seen::by(Viewer::Anyone, table.clone());
            let card =
                attack::view::message(seen.part(|table| table), open.id, DiceStyle::default())
                    .unwrap();
            let is_cancel = |request: &Request| {
                matches!(
                    request,
                    Request::Press(Control::Attack(attack::Control::Cancel(_)), _)
                )
            };
            let request = match moves::press(&mut self.rng, &card) {
                Some(Request::Press(control @ Control::Attack(attack::Control::Defend(_)), _))
                    if self.rng.random() =>
                {
                    press(control, Input::Text("2".into()))
                }
                Some(request)
                    if !is_cancel(&request) || (open.needs_target() && card.rows.len() == 1) =>
                {
                    request
                }
                Some(_) | None => continue,
            };
            for who in 0..4 {
                if self.act(who, request.clone()).await.is_some() {
                    break;
                }
            }
        }
        panic!("stuck at {:?}", self.room.table().await.waiting().first());
    }
}

/// What undo puts back. What open attacks hold is the ledger's to check.
fn essence(table: Table) -> impl PartialEq + std::fmt::Debug {
    let fighters = |combat: Combat| {
        let mut fighters = combat.fighters;
        fighters
            .iter_mut()
            .for_each(|one| one.resources = Default::default());
        serde_json::json!(fighters)
    };
    let combat = table.combat.unwrap();
    let place = (
        combat.order.clone(),
        combat.turn,
        combat.round,
        combat.ended,
    );
    (
        table.settings,
        place,
        fighters(combat),
        table.party.map_or(serde_json::json!([]), fighters),
    )
}

async fn random_fights(game: Game, kinds_of_event: usize) {
    let mut seen = HashSet::new();
    let mut refunds = 0;
    for seed in 0..u64::from(seeded(4).cases) {
        println!("seed {seed}");
        let mut fight = Fight {
            seen,
            ..Fight::open(game, seed).await
        };
        for _ in 0..ACTIONS {
            fight.random_action(game).await;
        }
        fight.finish_open_attacks().await;
        seen = fight.seen;
        refunds += fight.ledger.refunds;
    }
    assert!(refunds > 0, "no cost ever came back");
    assert!(
        seen.len() >= kinds_of_event,
        "the fights were too tame: {} kinds of event",
        seen.len()
    );
}

#[tokio::test]
async fn random_d8_fights_keep_every_invariant() {
    random_fights(Game::D8, 31).await;
}

#[tokio::test]
async fn random_dragoes_fights_keep_every_invariant() {
    random_fights(Game::Dragoes, 28).await;
}

#[tokio::test]
async fn undo_goes_fifty_deep_and_no_further() {
    let mut room = Room::open(0).await;
    room.play(0, combat::Request::Initiative(Some("Boneco".into())))
        .await;
    for _ in 0..53 {
        let reserve = Reserve::Life;
        room.play(
            0,
            combat::Request::HarmOrHeal(Direction::Harm, "Boneco".into(), reserve, 1),
        )
        .await;
    }
    while room
        .ask(0, Request::from(combat::Request::Undo))
        .await
        .is_ok()
    {}
    assert_eq!(room.table().await.combat.unwrap().fighters[0].lost.life, 3);
}
