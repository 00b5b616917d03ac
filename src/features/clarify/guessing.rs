//! Hands a request's line to the loose reader, and makes requests of the plain lines that come back.

use super::{Offer, cast, view};
use crate::{
    app::{App, Failure, Refusal, input::Role, reading},
    features::{Request, action, attack, combat, help, rolls},
    notation,
    notation::{
        Mistake, loose,
        loose::{Cast, Command, Doubt, Guess, Line},
    },
    resolver::Supply,
    table,
    table::{Call, Table, Unaffordable},
};

pub enum Reading {
    Sure(Box<Request>),
    Unsure(Doubt, Vec<Offer>),
    AsTyped,
}

fn is_loose(role: Role) -> bool {
    match role {
        Role::Attack
        | Role::IdleAttack
        | Role::Defence
        | Role::Action
        | Role::Technique
        | Role::Condition
        | Role::Roll
        | Role::Participants
        | Role::Adjustments => true,
        Role::Actor | Role::Targets | Role::Name | Role::Line | Role::Form => false,
    }
}

/// Whether a line of this kind may have been meant for another command.
fn is_played(role: Role) -> bool {
    matches!(
        role,
        Role::Attack | Role::Defence | Role::Action | Role::Roll | Role::Adjustments
    )
}

/// The text that the loose reader could read.
fn line_of(request: &Request) -> Option<(Role, String)> {
    let mut request = request.clone();
    let texts = request.texts();
    let text = texts.iter().find(|text| is_loose(text.role))?;
    Some((text.role, text.get()?.into()))
}

/// Whether the line must be looked at before it is tried, as trying it could do something that was not meant.
pub fn is_suspect(request: &Request) -> bool {
    let Some((role, text)) = line_of(request) else {
        return false;
    };
    match role {
        Role::Participants => true,
        Role::Roll => {
            let may_name_a_skill = crate::notation::skill_line(&text)
                .is_ok_and(|line| line.is_some_and(|line| !line.before.is_empty()));
            may_name_a_skill || loose::roll(&text, &Default::default()) != Guess::AsTyped
        }
        Role::Condition => loose::condition(&text) != Guess::AsTyped,
        Role::Attack | Role::IdleAttack | Role::Defence => {
            loose::is_suspect(&text, role == Role::Attack)
        }
        Role::Adjustments => loose::lowers_a_life(&text),
        Role::Action
        | Role::Technique
        | Role::Actor
        | Role::Targets
        | Role::Name
        | Role::Line
        | Role::Form => false,
    }
}

/// Whether other words might have been taken where these were not.
pub fn may_be_misread(refusal: &Refusal) -> bool {
    use table::Refusal::{Illegal, NoCondition, NoFighter, SelfTarget, WhichAttacker, WrongUse};
    match refusal {
        Refusal::During(_, refusal) => may_be_misread(refusal),
        Refusal::Mistake(mistake) => !mistake.is_beyond_wording(),
        // `+2 de vida` is no item.
        Refusal::Table(table::Refusal::Unaffordable(_, Unaffordable::NoResource(name))) => {
            !Supply::could_be_item(name)
        }
        Refusal::Table(refusal) => matches!(
            refusal,
            Illegal(_)
                | NoCondition(_)
                | NoFighter(_)
                | SelfTarget(_)
                | WhichAttacker(_)
                | WrongUse(_)
        ),
        Refusal::UnknownDeclaration(..)
        | Refusal::NoAttack(_)
        | Refusal::NoTechnique(_)
        | Refusal::IsAnAttack(_)
        | Refusal::WhichUser(_) => true,
        Refusal::WhichSheet { .. }
        | Refusal::NoSheet(_)
        | Refusal::NotReady(_)
        | Refusal::NoEncounter(_)
        | Refusal::EncounterLostSheet { .. }
        | Refusal::Flawed(..)
        | Refusal::Unreadable(_)
        | Refusal::WhoIsTested(_)
        | Refusal::Note(_) => false,
    }
}

pub async fn read(
    app: &App,
    call: &Call,
    typed: &Request,
    was_refused: bool,
) -> Result<Reading, Failure> {
    let Some((role, text)) = line_of(typed) else {
        return Ok(Reading::AsTyped);
    };
    let asker = call.clone();
    let request = typed.clone();
    let (table, cast) = reading!(app, |db| cast::load(db, &asker, &request, role))?;
    let guess = match role {
        // Among fighters no words become a label.
        Role::Attack
            if !was_refused && table.live().is_ok() && !loose::is_suspect(&text, false) =>
        {
            Guess::AsTyped
        }
        Role::Attack | Role::IdleAttack => loose::attack(&text, &cast),
        Role::Defence => loose::defence(&text, &cast),
        Role::Action => loose::action(&text, &cast),
        Role::Condition => loose::condition(&text),
        Role::Technique => loose::technique(&text, &cast),
        Role::Roll => loose::roll(&text, &cast),
        // The reader of lists takes a sign for punctuation.
        Role::Adjustments if loose::has_sign(&text) => {
            Guess::Unsure(Doubt::OtherCommand, elsewhere(role, &text, &cast))
        }
        Role::Participants | Role::Adjustments => {
            of_a_player(loose::list(&text, &cast), &text, typed, &table, call)
        }
        Role::Actor | Role::Targets | Role::Name | Role::Line | Role::Form => Guess::AsTyped,
    };
    Ok(match guess {
        Guess::AsTyped => Reading::AsTyped,
        Guess::Sure(line) if line.command == Command::Join && table.live().is_err() => {
            Reading::Sure(request_of(typed, &Line::same(call.actor.name.as_str())).into())
        }
        Guess::Sure(line) => Reading::Sure(request_of(typed, &line).into()),
        Guess::Unsure(doubt, mut lines) => {
            if was_refused && is_played(role) {
                lines.retain(|line| *line != Line::same(&text));
                lines.extend(elsewhere(role, &text, &cast));
            }
            Reading::Unsure(doubt, offers(&lines, typed, &table))
        }
    })
}

fn offers(lines: &[Line], typed: &Request, table: &Table) -> Vec<Offer> {
    let mut offers: Vec<Offer> = Vec::new();
    for line in lines {
        let label = view::label(line, table);
        if offers.iter().all(|other| other.label != label) {
            offers.push(Offer {
                label,
                request: request_of(typed, line),
                is_verbatim: true,
            });
        }
    }
    offers
}

/// What the other commands that take free text would make of a line that its own refused.
pub async fn other_commands(
    app: &App,
    call: &Call,
    typed: &Request,
) -> Result<Vec<Offer>, Failure> {
    let Some((role, text)) = line_of(typed).filter(|(role, _)| is_played(*role)) else {
        return Ok(Vec::new());
    };
    let (asker, request) = (call.clone(), typed.clone());
    let (table, cast) = reading!(app, |db| cast::load(db, &asker, &request, Role::Action))?;
    Ok(offers(&elsewhere(role, &text, &cast), typed, &table))
}

fn elsewhere(role: Role, text: &str, cast: &Cast) -> Vec<Line> {
    let is_adjustment = role == Role::Adjustments;
    let mut lines = Vec::new();
    if role != Role::Action && !cast.fighters.is_empty() {
        match loose::action(text, cast).under(Command::Use) {
            Guess::Sure(line) => lines.push(line),
            Guess::Unsure(_, unsure) if is_adjustment => lines.extend(unsure.into_iter().take(4)),
            Guess::Unsure(..) | Guess::AsTyped => {}
        }
        lines.retain(|line| role != Role::Attack || line.command != Command::Attack);
    }
    let is_about_a_fighter = role == Role::Action && loose::names_a_fighter(text, cast);
    let is_numbers = |line: &Line| line.command == Command::Adjust && role == Role::Action;
    let by_hand = loose::by_hand(text, cast).into_iter();
    lines.extend(by_hand.filter(|line| is_adjustment || is_about_a_fighter || is_numbers(line)));
    if matches!(role, Role::Roll | Role::Action) {
        let plays = loose::attack(text, cast).lines().into_iter();
        lines.extend(plays.filter(|line| line.command == Command::Defend));
    }
    if role != Role::Roll && notation::holds_dice(text) && notation::dice_line(text).is_ok() {
        lines.push(Line::under(Command::Roll, text));
    }
    lines
}

/// A player who lists fighters in somebody else's combat most likely wants to enter with them.
fn of_a_player(guess: Guess, text: &str, typed: &Request, table: &Table, call: &Call) -> Guess {
    let is_initiative = matches!(typed, Request::Combat(combat::Request::Initiative(_)));
    let is_anothers = table
        .live()
        .is_ok_and(|combat| !combat.is_duel && combat.check_gm(call.actor.id).is_err());
    if !is_initiative || !is_anothers {
        return guess;
    }
    match guess {
        Guess::AsTyped => Guess::Unsure(Doubt::NotTheGm, vec![Line::under(Command::Join, text)]),
        Guess::Sure(line) if line.command == Command::Same => {
            Guess::Unsure(Doubt::NotTheGm, vec![Line::under(Command::Join, line.text)])
        }
        other => other.under(Command::Join),
    }
}

/// What the typed request says in its other options is kept.
fn request_of(typed: &Request, line: &Line) -> Request {
    let mut typed = typed.clone();
    let given = typed
        .texts()
        .iter()
        .find(|text| text.role == Role::Actor)
        .and_then(|text| text.get().map(String::from));
    let actor = given.or(line.actor.clone());
    let text = line.text.clone();
    match line.command {
        Command::Same => {
            for mut slot in typed.texts() {
                match &actor {
                    _ if is_loose(slot.role) => slot.set(text.clone()),
                    Some(actor) if slot.role == Role::Actor => slot.set(actor.clone()),
                    Some(_) | None => {}
                }
            }
            typed
        }
        Command::Attack => attack::Request::Attack {
            play: text,
            target: None,
            attacker: actor,
        }
        .into(),
        Command::Defend => attack::Request::Defend {
            play: text,
            fighter: actor,
        }
        .into(),
        Command::Use => {
            let target = typed
                .texts()
                .iter()
                .find(|text| text.role == Role::Targets)
                .and_then(|text| Some(format!(" em {}", text.get()?)));
            action::Request::Use {
                text: text + &target.unwrap_or_default(),
                fighter: actor,
            }
            .into()
        }
        Command::Roll => rolls::Request::Roll {
            text,
            secret: false,
        }
        .into(),
        Command::SecretRoll => rolls::Request::Roll { text, secret: true }.into(),
        Command::Initiative => combat::Request::Initiative(None).into(),
        Command::Join => combat::Request::Join((!text.is_empty()).then_some(text)).into(),
        Command::Next => combat::Request::Next.into(),
        Command::End => combat::Request::End.into(),
        Command::Remove => combat::Request::Remove(text).into(),
        Command::Adjust => combat::Request::Adjust(text).into(),
        Command::Undo => combat::Request::Undo.into(),
        Command::Help => help::Request(help::Topic::Start).into(),
    }
}

/// Whether the strict grammar's refusal says better than the doubt what is wrong.
pub fn explains(refusal: &Refusal, doubt: &Doubt) -> bool {
    match (refusal, doubt) {
        (Refusal::During(_, refusal), _) => explains(refusal, doubt),
        (Refusal::Mistake(Mistake::UnknownStart(_)), Doubt::NoColour) => true,
        (Refusal::Mistake(Mistake::UnknownStart(word)), Doubt::Stray(stray)) => word == stray,
        (Refusal::Mistake(Mistake::UnknownStart(_) | Mistake::SecondTarget), _) => false,
        (Refusal::Mistake(_) | Refusal::UnknownDeclaration(..), Doubt::Stray(_)) => true,
        (Refusal::Table(table::Refusal::Illegal(_)), Doubt::Stray(_)) => true,
        _ => false,
    }
}
