//! The commands that act on a table.

use super::{
    Failure, Focus, Outcome, TableCommand,
    attacks::{self, Text},
    loaded::LoadedTable,
};
use crate::{
    name::Name,
    notation::{self, Quantity},
    resolver::{Condition, Dice, Infliction},
    store::Writer,
    table::{Call, ExchangeId, Named},
};

pub(super) async fn run(
    db: &mut Writer<'_>,
    dice: &mut dyn Dice,
    call: &Call,
    command: TableCommand,
) -> Result<Outcome, Failure> {
    let mut loaded = LoadedTable::load(db, dice, call).await?;
    let user = call.actor.id;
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
            new.target = target.map(Named::Typed).or(new.target);
            let id = ExchangeId(call.stamp.0);
            loaded.act_showing(Focus::Card(id), |referee| referee.attack(id, attacker, new))
        }
        TableCommand::Defend { play, fighter } => {
            let game = attacks::game_in_play(loaded.table());
            let typed =
                notation::defence(&play).map_err(|mistake| attacks::in_game(game, mistake))?;
            loaded
                .channel
                .include(loaded.db.undefended(call.channel, user).await?);
            loaded.act(|referee| {
                let id = referee.defend(&typed.defence, fighter.as_deref())?;
                referee.narrate_defence(id, typed.narration)?;
                Ok(Focus::Card(id))
            })
        }
        TableCommand::Modify { side, from, to } => {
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
            loaded.act(|referee| referee.modify(change, last).map(Focus::Card))
        }
        TableCommand::Initiative(list) => loaded.initiative(list.as_deref()).await,
        TableCommand::Next => loaded.act_showing(Focus::Panel, |referee| referee.next_turn()),
        TableCommand::Join(None) => loaded.join().await,
        TableCommand::Join(Some(text)) => loaded.join_as(&text).await,
        TableCommand::Add { list, player } => loaded.add(&list, player).await,
        TableCommand::Adjust(list) => {
            let list = notation::participants(&list, &loaded.list_setting(Vec::new()))?;
            loaded.act(|referee| referee.adjust(&list).map(Focus::from))
        }
        TableCommand::Remove(fighter) => {
            loaded.act_showing(Focus::Panel, |referee| referee.remove(&fighter))
        }
        TableCommand::Pass { fighter, to } => {
            loaded.act_showing(Focus::Panel, |referee| referee.pass(&fighter, to))
        }
        TableCommand::MoveTurn(fighter) => {
            loaded.act_showing(Focus::Panel, |referee| referee.move_turn(&fighter))
        }
        TableCommand::Rules(patch) => {
            loaded.act_showing(Focus::Rules, |referee| referee.change_rules(patch))
        }
        TableCommand::SeatGm(person) => {
            loaded.act_showing(Focus::Panel, |referee| referee.seat_gm(person))
        }
        TableCommand::End => loaded.act_showing(Focus::Summary, |referee| referee.end()),
        TableCommand::Harm {
            targets,
            reserve,
            amount,
        } => {
            let amount = Quantity::AMOUNT.check(amount)?;
            loaded.act(|referee| referee.harm(&targets, reserve, amount).map(Focus::Fighters))
        }
        TableCommand::Heal {
            targets,
            reserve,
            amount,
        } => {
            let amount = Quantity::AMOUNT.check(amount)?;
            loaded.act(|referee| referee.heal(&targets, reserve, amount).map(Focus::Fighters))
        }
        TableCommand::Mark {
            targets,
            condition,
            turns,
        } => {
            let turns = turns
                .map(|turns| Quantity::TURNS.check(turns))
                .transpose()?;
            let infliction = Infliction {
                condition: Condition::new(Name::new(&condition)?),
                turns,
            };
            loaded.act(|referee| referee.mark(&targets, infliction).map(Focus::Fighters))
        }
        TableCommand::Unmark { targets, condition } => {
            loaded.act(|referee| referee.unmark(&targets, &condition).map(Focus::Fighters))
        }
        TableCommand::Undo => {
            let last = loaded.db.last_undo_step(&loaded.channel.table).await?;
            if let Some(id) = last.as_ref().and_then(|step| step.exchange) {
                loaded = loaded.with_exchange(id).await?;
            }
            loaded.act_showing(Focus::Panel, |referee| referee.undo(last))
        }
    }
}
