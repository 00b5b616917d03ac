//! Who may read a fighter's sheet, and who may keep it. Nothing else decides this.

use crate::table::{Combat, Fighter, Owner, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    None,
    Read,
    Copy,
}

impl Fighter {
    /// Whether any of it comes from a sheet or a text of somebody other than `user`.
    pub(in crate::table) fn is_anothers_work(&self, user: UserId) -> bool {
        let from_sheet = self.sheet.as_ref().filter(|_| self.sheet_seen.is_some());
        let is_anothers = |author: UserId| author != user;
        from_sheet.is_some_and(|sheet| is_anothers(sheet.user))
            || self
                .abilities
                .all()
                .filter_map(|one| one.author)
                .any(|author| is_anothers(author.into()))
    }

    /// Whether `giver` may give it away for good: it is their work, or was given to them.
    pub(in crate::table) fn may_be_given_by(&self, giver: UserId) -> bool {
        let was_given = self.owner == Owner::Player(giver) && !self.is_on_loan;
        was_given || !self.is_anothers_work(giver)
    }
}

impl Combat {
    pub fn access(&self, user: UserId, fighter: &Fighter) -> Access {
        if fighter.hidden {
            return Access::None;
        }
        if fighter.owner != Owner::Player(user) {
            let runs_it = self.is_gm(user) && fighter.belongs_to_party();
            return if runs_it { Access::Read } else { Access::None };
        }
        if fighter.is_summoned || fighter.is_on_loan {
            Access::Read
        } else {
            Access::Copy
        }
    }
}
