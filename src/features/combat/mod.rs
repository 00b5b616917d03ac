//! The commands that act on a table.

use super::{
    attacks::{self, Text},
    lists,
    loaded::LoadedTable,
};
use crate::{
    app::{Failure, Focus, Outcome, TableCommand},
    notation,
    notation::Quantity,
    resolver::{Dice, Game, Reserve},
    store::Writer,
    table::{Call, Direction, ExchangeId, Named, TargetList},
};

pub(super) async fn run(
    db: &mut Writer<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    command: TableCommand,
) -> Result<Outcome, Failure> {
    let mut loaded = LoadedTable::load(db, dice, call).await?;
    loaded.is_typed = true;
    if command.acts_between_fights() && loaded.table().live().is_err() {
        loaded = loaded.with_party().await?;
    }
    let user = call.actor.id;
    let roster = if loaded.table().live().is_ok() {
        Focus::Panel
    } else {
        Focus::Party
    };
    match command {
        TableCommand::Attack {
            play,
            target,
            attacker,
        } => {
            let table = &loaded.channel.table;
            let attacker = table.attacker(call, attacker.map(Named::Typed).as_ref())?;
            let mut new =
                attacks::read(loaded.db, table, call, &attacker, Text::Typed(&play)).await?;
            new.targets = target.map(TargetList::Typed).or(new.targets);
            let id = ExchangeId(call.stamp.0);
            loaded
                .act_showing(Focus::Card(id), |referee| referee.attack(id, attacker, new))
                .await
        }
        TableCommand::Defend { play, fighter } => {
            let new = attacks::read_defence(loaded.table(), user, &play)?;
            loaded
                .channel
                .include(loaded.db.undefended(call.channel, user).await?);
            loaded
                .act(|referee| referee.defend(new, fighter.as_deref()).map(Focus::Card))
                .await
        }
        TableCommand::Modify {
            side,
            from,
            to,
            target,
        } => {
            let change = notation::modification(side, from, to)?;
            let whose = if loaded.table().is_gm(user) {
                None
            } else {
                Some(user)
            };
            loaded
                .channel
                .include(loaded.db.latest_exchange(call.channel, whose).await?);
            let last = loaded.db.last_undo_step(&loaded.channel.table).await?;
            loaded
                .act(|referee| {
                    referee
                        .modify(change, target.as_deref(), last)
                        .map(Focus::Card)
                })
                .await
        }
        TableCommand::Use { text, fighter } => loaded.use_typed(text, fighter).await,
        TableCommand::Initiative(list) => loaded.initiative(list.as_deref()).await,
        TableCommand::Duel(list) => loaded.duel(list.as_deref()).await,
        TableCommand::Party => {
            loaded.table().party()?;
            loaded.show(Focus::Party).await
        }
        TableCommand::Next => {
            loaded
                .act_showing(Focus::Panel, |referee| referee.next_turn())
                .await
        }
        TableCommand::Join(None) => loaded.join().await,
        TableCommand::Join(Some(text)) => loaded.join_as(&text).await,
        TableCommand::Add { list, player } => loaded.add(&list, player).await,
        TableCommand::Adjust(list) => {
            let mut setting = lists::list_setting(loaded.table(), call, Vec::new());
            setting.game = loaded.table().in_play()?.game;
            let list = notation::participants(&list, &setting)?;
            loaded
                .act_showing(roster, |referee| referee.adjust(&list))
                .await
        }
        TableCommand::Remove(fighter) => {
            loaded
                .act_showing(roster, |referee| referee.remove(&fighter))
                .await
        }
        TableCommand::Pass { fighter, to } => {
            loaded
                .act_showing(roster, |referee| referee.pass(&fighter, to))
                .await
        }
        TableCommand::MoveTurn(fighter) => {
            loaded
                .act_showing(Focus::Panel, |referee| referee.move_turn(&fighter))
                .await
        }
        TableCommand::Rules(patch) => {
            loaded
                .act_showing(Focus::Rules, |referee| referee.change_rules(patch))
                .await
        }
        TableCommand::SeatGm(person) => {
            loaded
                .act_showing(roster, |referee| referee.seat_gm(person))
                .await
        }
        TableCommand::End => {
            loaded
                .act_showing(Focus::Summary, |referee| referee.end())
                .await
        }
        TableCommand::Harm {
            targets,
            reserve,
            amount,
        } => harm_or_heal(loaded, &targets, reserve, amount, Direction::Harm).await,
        TableCommand::Heal {
            targets,
            reserve,
            amount,
        } => harm_or_heal(loaded, &targets, reserve, amount, Direction::Heal).await,
        TableCommand::Mark {
            targets,
            condition,
            turns,
        } => {
            let turns = turns
                .map(|turns| Quantity::TURNS.check(turns))
                .transpose()?;
            let game = loaded
                .table()
                .in_play()
                .map_or(Game::default(), |combat| combat.game);
            let mut infliction = notation::condition(&condition, game)?;
            infliction.turns = turns.or(infliction.turns);
            loaded
                .act(|referee| referee.mark(&targets, infliction).map(Focus::Fighters))
                .await
        }
        TableCommand::Unmark { targets, condition } => {
            loaded
                .act(|referee| referee.unmark(&targets, &condition).map(Focus::Fighters))
                .await
        }
        TableCommand::Undo => {
            let last = loaded.db.last_undo_step(&loaded.channel.table).await?;
            if let Some(id) = last.as_ref().and_then(|step| step.exchange) {
                loaded = loaded.with_exchange(id).await?;
            }
            let is_between_fights = last.as_ref().is_some_and(|step| step.before.ended);
            let focus = if is_between_fights {
                Focus::Party
            } else {
                Focus::Panel
            };
            loaded
                .act_showing(focus, |referee| referee.undo(last))
                .await
        }
    }
}

async fn harm_or_heal(
    loaded: LoadedTable<'_, '_>,
    targets: &str,
    reserve: Reserve,
    amount: i64,
    direction: Direction,
) -> Result<Outcome, Failure> {
    let amount = Quantity::AMOUNT.check(amount)?;
    loaded
        .act(|referee| {
            referee
                .harm_or_heal(targets, reserve, amount, direction)
                .map(Focus::Fighters)
        })
        .await
}
