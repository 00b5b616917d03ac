//! Answering an attack: which one, by whom, and with what.

use super::{Contest, Exchange, ExchangeId, Fighter, Focus, Party, Referee, Refusal, attack::pool_of};
use crate::{
    name::Name,
    notation::{DeclaredPool, Defence, Mistake},
    resolver::{
        Game,
        d8::{Colour, Pool, Roll, Side},
        dragoes::Response,
    },
};

impl Referee<'_> {
    /// `/defesa`, among the table's exchanges: those of the combat, and the recent ones aimed at no fighter.
    pub fn defend(&mut self, defence: &Defence, named: Option<&str>) -> Result<Focus, Refusal> {
        let (user, combat) = (self.user(), self.table.live().ok());
        let declaration = match defence {
            Defence::D8(declaration) => self.table.check_game(Game::D8).map(|()| Some(declaration))?,
            Defence::Dragoes(_) => self.table.check_game(Game::Dragoes).map(|()| None)?,
        };
        let (fighter, label) = match (combat, named) {
            (Some(combat), Some(typed)) => (Some(combat.find_own(user, typed)?.id), None),
            (None, Some(typed)) => (None, Some(Name::new(typed)?)),
            (_, None) => (None, None),
        };
        let colour = declaration.and_then(|declaration| declaration.colour);
        let undefended = || self.table.exchanges.iter().filter(|exchange| exchange.is_undefended());
        let on_own = undefended().filter(|exchange| match (exchange.target(), fighter) {
            (Some(target), Some(fighter)) => target == fighter,
            (Some(_), None) => exchange.against.as_ref().is_some_and(|target| target.user == Some(user)),
            (None, _) => false,
        });
        let in_combat = combat.is_some_and(|combat| combat.includes(user));
        let on_nobody = undefended().filter(|exchange| {
            let recent = exchange.changed_at >= self.call.now.days_ago(1);
            declaration.is_some() && recent && exchange.target().is_none() && (in_combat || !exchange.needs_target())
        });
        let answered = on_own
            .min_by_key(|exchange| (colour.is_some() && exchange.colour() != colour, exchange.id))
            .or_else(|| on_nobody.max_by_key(|exchange| (exchange.by.user != Some(user), exchange.id)));
        match (answered.map(|exchange| (exchange.id, exchange.needs_target())), declaration) {
            (Some((id, needs_target)), _) => {
                if let Some(fighter) = fighter.filter(|_| needs_target) {
                    self.set_target(id, fighter)?;
                }
                if let Some(label) = label {
                    self.table.exchange_mut(id)?.against = Some(Party::label(label));
                }
                self.answer(id, defence)
            }
            (None, Some(declaration)) => {
                let bearer = fighter.and_then(|id| combat?.fighter(id)).or_else(|| self.only_own_fighter()).cloned();
                self.lone_defence(declaration, bearer.as_ref(), label)
            }
            (None, None) => Err(Refusal::NothingToDefend(Game::Dragoes)),
        }
    }

    /// Whether the user may defend against this attack, and if so whether they have to say with what.
    pub fn needs_declaration(&mut self, id: ExchangeId) -> Result<Option<Colour>, Refusal> {
        self.take_the_defence(id)?;
        let exchange = self.table.exchange(id)?;
        Ok(exchange
            .colour()
            .filter(|&colour| self.table.defender(exchange).and_then(|fighter| fighter.defence(colour)).is_none()))
    }

    /// Answers one attack. A d8 declaration with no count takes the fighter's own defence.
    pub fn answer(&mut self, id: ExchangeId, defence: &Defence) -> Result<Focus, Refusal> {
        self.take_the_defence(id)?;
        let exchange = self.table.exchange(id)?;
        match (defence, exchange.colour()) {
            (Defence::D8(declaration), Some(colour)) => {
                if declaration.colour.is_some_and(|declared| declared != colour) {
                    return Err(Refusal::WrongColour(colour));
                }
                let pool = self.defence_pool(declaration, colour, self.table.defender(exchange))?;
                self.roll_defence(id, pool)?;
                self.progress(id, None)
            }
            (Defence::Dragoes(response), None) => self.progress(id, Some(*response)),
            (_, colour) => Err(Refusal::WrongGame(if colour.is_some() { Game::D8 } else { Game::Dragoes })),
        }
    }

    fn take_the_defence(&mut self, id: ExchangeId) -> Result<(), Refusal> {
        let exchange = self.table.exchange(id)?;
        if !exchange.is_undefended() {
            return Err(exchange.stale());
        }
        if exchange.needs_target() {
            let target = self.volunteer(exchange)?.id;
            self.set_target(id, target)?;
        }
        let actor = &self.call.actor;
        let mut party = self.table.exchange(id)?.against.clone().unwrap_or_else(|| Party::label(actor.name.clone()));
        if party.user.is_some() {
            self.check_acts_for(&party)?;
        }
        party.played(actor);
        self.table.exchange_mut(id)?.against = Some(party);
        Ok(())
    }

    /// The user's fighter that steps in front of an attack with no target.
    fn volunteer(&self, exchange: &Exchange) -> Result<&Fighter, Refusal> {
        let combat = self.table.live()?;
        let attacker = exchange.by.fighter.and_then(|id| combat.fighter(id)).ok_or(Refusal::Gone)?;
        let own: Vec<_> = combat.standing_of(self.user()).filter(|own| own.group != attacker.group).collect();
        match own[..] {
            [] => Err(Refusal::TargetFirst),
            [fighter] => Ok(fighter),
            _ => Err(Refusal::WhichDefender(own.iter().map(|fighter| fighter.name.clone()).collect())),
        }
    }

    fn defence_pool(
        &self,
        declaration: &DeclaredPool,
        colour: Colour,
        bearer: Option<&Fighter>,
    ) -> Result<Pool, Refusal> {
        let typed = declaration.size.map(|size| (size, self.table.settings.typed_allowance()));
        let (size, allowance) = typed.or_else(|| bearer?.defence(colour)).ok_or(Mistake::NoCount)?;
        Ok(pool_of(Pool::new(Side::Defence, size, allowance, &declaration.clauses), bearer, self.table.settings))
    }

    fn roll_defence(&mut self, id: ExchangeId, pool: Pool) -> Result<(), Refusal> {
        if let Contest::D8(clash) = &mut self.table.exchange_mut(id)?.contest {
            clash.defence = Some(Roll::new(pool, self.dice));
        }
        Ok(())
    }

    fn lone_defence(
        &mut self,
        declaration: &DeclaredPool,
        bearer: Option<&Fighter>,
        label: Option<Name>,
    ) -> Result<Focus, Refusal> {
        let colour = declaration.colour.ok_or(Refusal::NothingToDefend(Game::D8))?;
        let roll = Roll::new(self.defence_pool(declaration, colour, bearer)?, self.dice);
        let name = bearer.map(|fighter| fighter.name.clone()).or(label).unwrap_or_else(|| self.call.actor.name.clone());
        let mut by = Party { hidden: bearer.is_some_and(|fighter| fighter.hidden), ..Party::label(name) };
        by.played(&self.call.actor);
        let exchange = self.new_exchange(by, Contest::Lone { colour, roll });
        let id = exchange.id;
        self.table.exchanges.push(exchange);
        self.progress(id, None)
    }

    /// An attack has its first roll and perhaps a target, who defends by itself or is called.
    pub(super) fn engage(&mut self, id: ExchangeId) -> Result<Focus, Refusal> {
        let (exchange, settings) = (self.table.exchange(id)?, self.table.settings);
        let mut response = None;
        if let Some(target) = self.table.defender(exchange) {
            let by_itself = target.defends_by_itself(settings);
            match &exchange.contest {
                Contest::D8(clash) if by_itself && target.defence(clash.colour).is_some() => {
                    self.roll_defence(id, self.defence_pool(&DeclaredPool::default(), clash.colour, Some(target))?)?;
                    self.table.exchange_mut(id)?.automatic = true;
                }
                Contest::Dragoes(blow) => {
                    let best = target.protection(settings).best_response(blow.damage());
                    // Asking a hidden fighter only when it has PD to spend would give that away.
                    let no_choice = !blow.lands() || (best == Response::Take && !target.hidden);
                    response = (by_itself || no_choice).then_some(best);
                }
                _ => {}
            }
        }
        let focus = self.progress(id, response)?;
        let exchange = self.table.exchange(id)?;
        self.ping(exchange.against.as_ref().and_then(|target| target.user).filter(|_| exchange.is_undefended()));
        Ok(focus)
    }
}
