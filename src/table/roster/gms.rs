//! The GM's seat, and those who share it.

use crate::{
    limits::Limit,
    table::{CoGm, Combat, Event, Person, Referee, Refusal, Stale, UserId},
};

impl Referee<'_> {
    pub fn seat_gm(&mut self, person: Person) -> Result<(), Refusal> {
        self.log(Event::NewGm(person.name.clone()));
        for combat in self.seats()? {
            let earlier = std::mem::replace(&mut combat.gm, person.clone());
            combat.co_gms.retain(|one| one.person.id != person.id);
            if earlier.id != person.id {
                combat.dismiss(earlier.id);
            }
        }
        Ok(())
    }

    /// Makes the user the GM of a party that has none.
    pub fn take_empty_seat(&mut self) -> Result<(), Refusal> {
        if self.table.live().is_ok() || self.table.party()?.has_gm() {
            return Err(Stale::Panel.into());
        }
        self.gather_as_gm();
        self.log(Event::NewGm(self.call.actor.name.clone()));
        Ok(())
    }

    /// Only a GM lends their sheets: a moderator cannot lend another's.
    pub fn add_gm(&mut self, person: Person) -> Result<(), Refusal> {
        self.gather_as_gm();
        let user = self.user();
        let is_already = self.table.gathering()?.is_gm(person.id);
        for combat in self.seats()? {
            if !combat.is_gm(person.id) {
                let lender = combat.is_gm(user).then_some(user);
                combat.co_gms.push(CoGm {
                    person: person.clone(),
                    lender,
                });
                Limit::CoGms.check(combat.co_gms.len())?;
            }
        }
        if !is_already {
            self.log(Event::CoGmAdded(person.name.clone()));
            self.report.people.push(person);
        }
        Ok(())
    }

    pub fn dismiss_gm(&mut self, user: UserId) -> Result<(), Refusal> {
        let mut name = None;
        for combat in self.seats()? {
            if let Some(one) = combat.co_gms.iter().find(|one| one.person.id == user) {
                name = Some(one.person.name.clone());
                combat.dismiss(user);
            }
        }
        self.log(Event::CoGmDismissed(name.ok_or(Refusal::Gone)?));
        Ok(())
    }

    /// The combat and the party, as far as the user may say who runs each.
    fn seats(&mut self) -> Result<Vec<&mut Combat>, Refusal> {
        let gathering = self.table.gathering()?;
        if gathering.is_duel {
            return Err(Refusal::NoGmInDuel);
        }
        self.check_gm_or_moderator(gathering)?;
        let (user, is_moderator) = (self.user(), self.call.moderator);
        let is_theirs = |combat: &&mut Combat| {
            !combat.is_duel && (is_moderator || combat.check_gm(user).is_ok())
        };
        Ok(self
            .table
            .combat
            .iter_mut()
            .chain(&mut self.table.party)
            .filter(is_theirs)
            .collect())
    }
}
