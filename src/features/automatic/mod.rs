//! Fighters that play themselves: the chain of their steps, after an action has been answered.
//!
//! A step is chosen from a reading of the table, and is written only if the table is still the same.
//! So nothing is played twice, and a chain that is cut short goes on from [Continuar].

mod view;

use crate::{
    app::{
        App, Delivery, Failure, Focus, LoadedTable, Outcome, Scene, at_table, kits, reading,
        simulation,
    },
    name::Name,
    posts::Post,
    store::Reader,
    table::{
        Call, Creatures, Event, Exchange, ExchangeId, FighterId, InteractionId, Person, Stale,
        Step, Table, Time, TurnStamp,
    },
    ui::Message,
};

/// Far more than a round of the largest combat takes.
const MOST_STEPS: i64 = 600;
/// In an adventure, anybody may play for one who has not acted for so many seconds.
const AWAY: i64 = 10 * 60;

/// What a chain has to post: at most its account, and a panel or a card.
pub struct Played {
    pub account: Option<Message>,
    pub last: Option<Outcome>,
    /// The older messages that its steps outdated.
    pub outdated: Delivery,
}

/// Each step needs an id of its own. The interaction's is varied in the bits that only tell Discord's machines apart.
fn id_of_step(call: &Call, step: i64) -> InteractionId {
    InteractionId(call.id.0 + (step << 12))
}

/// That of the panel or the card that ends the chain.
pub fn last_id(call: &Call) -> InteractionId {
    id_of_step(call, MOST_STEPS + 1)
}

fn as_person(call: &Call, id: InteractionId, actor: Person) -> Call {
    Call {
        id,
        actor,
        moderator: false,
        mentions: Vec::new(),
        is_verbatim: true,
        ..call.clone()
    }
}

fn the_bot() -> Person {
    Person {
        name: Name::cleaned("Curinga"),
        ..Person::nobody()
    }
}

pub async fn cover(loaded: LoadedTable<'_, '_>, turn: TurnStamp) -> Result<Outcome, Failure> {
    let combat = loaded.table().same_turn(turn)?;
    let id = loaded.table().fighter_to_cover().ok_or(Stale::Panel)?;
    let (player, call) = (combat.player(combat.get(id)?), loaded.call);
    let is_away = !loaded
        .db
        .has_acted_since(call.channel, player, Time(call.now.0 - AWAY))
        .await?;
    loaded
        .act_showing(Focus::Panel, |referee| referee.cover(id, is_away))
        .await
}

async fn look(
    db: &mut Reader<'_>,
    call: &Call,
) -> Result<Option<(Table, Vec<Creatures>)>, Failure> {
    let table = kits::equipped_table(db, call).await?;
    if !table.may_play_itself() {
        return Ok(None);
    }
    let creatures = simulation::creatures(db, call, table.live()?).await?;
    Ok(Some((table, creatures)))
}

/// Nothing, when a person has something to do.
pub async fn choose(
    app: &App,
    call: &Call,
    sequels: usize,
) -> Result<Option<(Table, FighterId, Step)>, Failure> {
    let asker = as_person(call, call.id, the_bot());
    let Some((table, creatures)) = reading!(app, |db| look(db, &asker))? else {
        return Ok(None);
    };
    let _slot = app.chains.slot().await;
    let chosen = tokio::task::spawn_blocking(move || {
        let (by, step) = table.automatic_step(&creatures, sequels)?;
        Some((table, by, step))
    });
    chosen
        .await
        .map_err(|_| Failure::bug("choosing a step panicked"))
}

/// Nothing, if the table has changed since it was `seen`.
async fn take(
    app: &App,
    call: Call,
    seen: i64,
    by: FighterId,
    step: Step,
) -> Result<Option<Box<Scene>>, Failure> {
    at_table!(app, call, |loaded| {
        if loaded.table().seq != seen {
            return Ok(None);
        }
        match loaded
            .act_showing(Focus::Backstage, |referee| referee.take_step(by, step))
            .await?
        {
            Outcome::Scene(scene) => Ok(Some(scene)),
            Outcome::Drawn(..) | Outcome::Ask(..) => Err(Failure::bug("a step left no scene")),
        }
    })
}

/// A fighter acts in its player's name.
fn player_of(table: &Table, id: FighterId) -> Option<Person> {
    let combat = table.live().ok()?;
    let user = combat.player(combat.fighter(id)?);
    combat
        .players
        .iter()
        .chain(combat.gms())
        .find(|one| one.id == user && *one != &Person::nobody())
        .cloned()
}

pub async fn play(app: &App, call: &Call) -> Result<Option<Played>, Failure> {
    let _turn = app.chains.turn_of(call.channel).await;
    let mut chain = Chain::default();
    let mut sequels = 0;
    for number in 1..=MOST_STEPS {
        let Some((table, by, step)) = choose(app, call, sequels).await? else {
            break;
        };
        sequels = match step {
            Step::Answer(..) => sequels + 1,
            Step::Pass => 0,
            _ => sequels,
        };
        let as_player = as_person(
            call,
            id_of_step(call, number),
            player_of(&table, by).unwrap_or_else(the_bot),
        );
        let taken = match (
            take(app, as_player.clone(), table.seq, by, step.clone()).await,
            step.given_up(),
        ) {
            (Err(Failure::Refused(_)), Some(instead)) => {
                take(app, as_player, table.seq, by, instead).await
            }
            (taken, _) => taken,
        };
        match taken {
            Ok(Some(scene)) => chain.note(table, *scene),
            Ok(None) => {}
            // What was played is still told.
            Err(failure) => {
                tracing::warn!(%failure, "a fighter could not play itself");
                break;
            }
        }
    }
    chain
        .finish(app, as_person(call, last_id(call), the_bot()))
        .await
}

#[derive(Default)]
struct Chain {
    first: Option<Table>,
    account: view::Account,
    /// The latest turn that began, for the panel.
    news: Vec<Event>,
    /// An attack that waits for a person, and has no card yet.
    unposted: Option<ExchangeId>,
    ended_panel: Option<crate::posts::Shown>,
    outdated: Delivery,
}

impl Chain {
    fn note(&mut self, before: Table, scene: Scene) {
        self.first.get_or_insert(before);
        self.account.add(&scene);
        if let Some(event) = scene.events.iter().rfind(|event| event.begins_a_turn()) {
            let begins_a_round = |event: &&Event| matches!(event, Event::RoundBegan { .. });
            let round = scene
                .events
                .iter()
                .rfind(begins_a_round)
                .filter(|_| !self.account.has_deeds);
            self.news = round.into_iter().chain([event]).cloned().collect();
        }
        let channel = &scene.channel;
        let has_no_card = |one: &&Exchange| channel.card(one.id) == Post::default();
        self.unposted = channel
            .table
            .waiting()
            .into_iter()
            .find(has_no_card)
            .map(|one| one.id);
        self.ended_panel = channel
            .table
            .live()
            .is_err()
            .then(|| channel.panel.clone().shown());
        let Delivery {
            outdated,
            outdated_panel,
            ..
        } = scene.delivery;
        self.outdated.outdated.extend(
            outdated
                .into_iter()
                .filter(|shown| shown.post != Post::default()),
        );
        self.outdated.outdated_panel = outdated_panel.or(self.outdated.outdated_panel.take());
    }

    async fn finish(self, app: &App, call: Call) -> Result<Option<Played>, Failure> {
        let Self {
            first,
            account,
            news,
            unposted,
            ended_panel,
            mut outdated,
        } = self;
        let Some(first) = first else { return Ok(None) };
        let account = account.message(app.style());
        let focus = match unposted {
            _ if ended_panel.is_some() => Focus::Summary,
            Some(id) => Focus::Card(id),
            None if account.is_some() || !news.is_empty() => Focus::Panel,
            None => {
                return Ok(Some(Played {
                    account,
                    last: None,
                    outdated,
                }));
            }
        };
        outdated.outdated.extend(ended_panel);
        outdated.outdated_panel.take_if(|_| focus == Focus::Panel);
        let shown = at_table!(app, call, |loaded| {
            let mut loaded = loaded;
            if let Focus::Card(id) = focus {
                loaded = loaded.with_exchange(id).await?;
            }
            loaded.since = Some((first, news));
            loaded.show(focus).await
        });
        Ok(Some(Played {
            account,
            last: Some(shown?),
            outdated,
        }))
    }
}
