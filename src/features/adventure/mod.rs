//! `/aventura`: ready heroes, drawn fights and enemies that play themselves, with no GM.

pub mod commands;

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        App, Failure, Focus, LoadedTable, Outcome, Press, Refusal, at_table,
        drawing::{self, Heroes, Wish},
        input::{Role, Text},
        kits, reading,
    },
    catalogue,
    name::Name,
    notation::{self, ListSetting},
    resolver::Game,
    store::Reader,
    table::{self, Call, CombatStamp, OwnedSheet, Respite, Stale, TurnStamp, Verdict},
    ui::{Message, text::bold},
    view::buttons,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub theme: Option<String>,
    pub difficulty: Verdict,
}

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        vec![Text::new(Role::Name, &mut self.theme)]
    }
}

/// Its buttons stand on the combat's messages, so they are all shared ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {}

pub async fn press(_: &App, _: Call, control: Control, _: Press) -> Result<Outcome, Failure> {
    match control {}
}

pub async fn handle(app: &App, call: Call, request: Request) -> Result<Outcome, Failure> {
    let theme = request.theme.as_deref().map(drawing::theme).transpose()?;
    at_table!(app, call, |loaded| join(
        loaded,
        Some((request.difficulty, theme))
    )
    .await)
}

pub async fn again(loaded: LoadedTable<'_, '_>, stamp: CombatStamp) -> Result<Outcome, Failure> {
    let ended = loaded
        .table()
        .combat
        .as_ref()
        .filter(|combat| combat.combat_stamp == stamp);
    let difficulty = ended
        .and_then(|combat| combat.adventure.as_ref())
        .ok_or(Stale::Used)?
        .difficulty;
    join(loaded, Some((difficulty, None))).await
}

/// Enters at once with a hero that has nothing to learn, and offers the others. With `opening`, it opens the adventure first.
pub async fn join(
    loaded: LoadedTable<'_, '_>,
    opening: Option<(Verdict, Option<Name>)>,
) -> Result<Outcome, Failure> {
    let (game, user) = (loaded.table().game(), loaded.call.actor.id);
    let present = loaded
        .table()
        .live()
        .map_or(&[][..], |combat| &combat.fighters);
    let is_taken = |name: &Name| present.iter().any(|one| one.name.same(name));
    let entry = catalogue::heroes(game)
        .min_by_key(|one| (is_taken(&one.name), one.role != catalogue::Role::SimpleHero));
    let hero = OwnedSheet::ready(
        entry
            .and_then(catalogue::Entry::sheet)
            .ok_or(Refusal::GONE)?
            .clone(),
    );
    let mut own = loaded.db.sheets(user).await?;
    own.retain(|sheet| sheet.stats.game() == game);
    let own: Vec<Name> = own.into_iter().map(|sheet| sheet.name).collect();
    let entered = loaded.act_showing(Focus::Panel, |referee| {
        if let Some((difficulty, theme)) = opening {
            referee.open_adventure(difficulty, theme)?;
        }
        if referee.table().live()?.joined_as(user).is_some() {
            return Ok(());
        }
        referee.take_hero(&hero)
    });
    let mut outcome = entered.await?;
    if let Outcome::Scene(scene) = &mut outcome {
        let combat = scene.channel.table.live()?;
        let hero = combat
            .joined_as(user)
            .ok_or(table::Refusal::NoFighterOfYours)?;
        let note = Message::note(format!("Você joga com {}.", bold(&hero.name)));
        scene.note = Some(match combat.stand_in(user) {
            Some(_) => buttons::heroes(
                Message::note(format!(
                    "Você joga com {}. Quer outro herói?",
                    bold(&hero.name)
                )),
                combat,
                &own,
                false,
            ),
            None => note,
        });
    }
    Ok(outcome)
}

async fn prepare(
    db: &mut Reader<'_>,
    call: &Call,
    turn: TurnStamp,
) -> Result<(Heroes, Wish), Failure> {
    let table = kits::equipped_table(db, call).await?;
    let combat = table.same_turn(turn)?;
    combat.check_runs(call.actor.id)?;
    let adventure = combat.adventure.as_ref().ok_or(Stale::Panel)?;
    let wish = Wish {
        aim: adventure.aim(),
        theme: adventure.theme.clone(),
        needs_boss: adventure.is_at_last_fight(),
        avoided: Vec::new(),
    };
    Ok((Heroes::of(db, call, &table).await?, wish))
}

/// The enemies are drawn away from the writer.
pub async fn begin(app: &App, call: Call, turn: TurnStamp) -> Result<Outcome, Failure> {
    let asker = call.clone();
    let (heroes, wish) = reading!(app, |db| prepare(db, &asker, turn))?;
    let drawn = drawing::draw(app, &call, heroes, wish).await?;
    at_table!(app, call, |loaded| {
        loaded
            .in_turn(turn, Focus::Panel, |referee| {
                referee.begin_fight(drawn.theme, &drawn.enemies)
            })
            .await
    })
}

/// As a list would give it. Each stop has its own names, so that a second prize adds to the first.
fn prize(respite: Respite, game: Game, is_first: bool) -> Option<String> {
    let (potions, blessing) = if is_first {
        ("Poções", "Bênção")
    } else {
        ("Elixires", "Relíquia")
    };
    match respite {
        Respite::Rest => None,
        Respite::Potions => Some(format!(
            "duas doses de cura (item {potions} 2 (cura {}))",
            if game.needs_numbers() { 8 } else { 4 }
        )),
        Respite::Blessing => Some(format!(
            "mais força nos ataques (técnica {blessing}: passiva: {})",
            game.attack_bonus(1)
        )),
    }
}

pub async fn respite(
    loaded: LoadedTable<'_, '_>,
    turn: TurnStamp,
    respite: Respite,
) -> Result<Outcome, Failure> {
    let combat = loaded.table().same_turn(turn)?;
    let (game, is_first) = (
        combat.game,
        combat.adventure.as_ref().is_some_and(|one| one.won == 1),
    );
    let read = |text: String| {
        notation::participants(
            &text,
            &ListSetting {
                game,
                ..ListSetting::default()
            },
        )
    };
    let prize = prize(respite, game, is_first)
        .map(read)
        .transpose()?
        .and_then(|mut list| list.pop());
    loaded
        .act_showing(Focus::Panel, |referee| referee.take_respite(prize.as_ref()))
        .await
}
