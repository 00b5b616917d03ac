//! The buttons that mend a refused request: the name that was meant, or the fighter that was left out.

use super::Offer;
use crate::{
    app::{
        Input, Press, Refusal,
        input::{Role, Text},
    },
    features::{Request, combat},
    limits::Limit,
    name::{Name, NoMatch, Why},
    notation::Mistake,
    table,
    table::Unaffordable,
    ui::text,
};

/// Past these, only the likely ones are offered.
const MOST: usize = 20;

/// Whether it holds words that somebody typed.
pub fn is_typed(request: &Request) -> bool {
    let is_typed_in = |text: &Text<'_>| text.get().is_some() && text.role != Role::Form;
    let is_pick = matches!(
        request,
        Request::Press(
            _,
            Press {
                input: Input::Choice(_),
                ..
            }
        )
    );
    !is_pick && request.clone().texts().iter().any(is_typed_in)
}

/// Whether other words could mend it.
pub fn is_about_words(refusal: &Refusal) -> bool {
    use table::Refusal::{Illegal, MissingNumbers, Name, NoCondition, NoFighter, NothingToAdjust};
    match refusal {
        Refusal::During(_, refusal) => is_about_words(refusal),
        Refusal::Mistake(mistake) => !matches!(mistake, Mistake::Over(_)),
        Refusal::Table(refusal) => matches!(
            refusal,
            Illegal(_)
                | MissingNumbers(..)
                | Name(_)
                | NoCondition(_)
                | NoFighter(_)
                | NothingToAdjust(_)
        ),
        Refusal::UnknownDeclaration(..)
        | Refusal::NoAttack(_)
        | Refusal::NoTechnique(_)
        | Refusal::Flawed(..) => true,
        Refusal::WhichSheet { .. }
        | Refusal::NoSheet(_)
        | Refusal::NotReady(_)
        | Refusal::NoEncounter(_)
        | Refusal::IsAnAttack(_)
        | Refusal::Unreadable(_)
        | Refusal::WhichUser(_)
        | Refusal::WhoIsTested(_)
        | Refusal::EncounterLostSheet { .. }
        | Refusal::Note(_) => false,
    }
}

/// The place of the text that is all of the refused span, or else of the line itself.
pub fn text_to_correct(request: &Request, span: Option<&str>) -> Option<usize> {
    let mut request = request.clone();
    let texts = request.texts();
    let given = texts
        .iter()
        .enumerate()
        .filter_map(|(place, text)| Some((place, text.get()?, text)));
    let fitting = given.filter(|(_, typed, _)| text::length(typed) <= Limit::SheetLength.most());
    let likeliest = fitting.max_by_key(|(_, typed, text)| {
        let is_the_span = span == Some(&crate::name::tidy(typed));
        (is_the_span, text.limit() == Limit::LineLength, typed.len())
    });
    likeliest.map(|(place, ..)| place)
}

pub fn offers(request: &Request, refusal: &Refusal, is_verbatim: bool) -> Vec<Offer> {
    use table::Refusal::{
        NoCondition, NoFighter, WhichAttacker, WhichDefender, WhichTarget, WhoseDefence,
    };
    let mended = match refusal {
        Refusal::During(_, refusal) => return offers(request, refusal, is_verbatim),
        Refusal::NotReady(missed) => ready_instead(request, missed),
        Refusal::NoSheet(missed)
        | Refusal::NoAttack(missed)
        | Refusal::NoTechnique(missed)
        | Refusal::NoEncounter(missed)
        | Refusal::Table(NoFighter(missed) | NoCondition(missed)) => renamed(request, missed),
        Refusal::WhichUser(names)
        | Refusal::WhichSheet { sheets: names, .. }
        | Refusal::Table(WhichAttacker(names) | WhichDefender(names)) => {
            filled(request, Role::Actor, names)
        }
        Refusal::Table(WhichTarget(_, names) | WhoseDefence(names)) => {
            filled(request, Role::Targets, names)
        }
        Refusal::Table(table::Refusal::Unaffordable(_, Unaffordable::HowMuch(name, most))) => {
            amounts(request, name, *most)
        }
        Refusal::Table(table::Refusal::NearItem(near)) => return near_item(request, near),
        Refusal::WhoIsTested(names) => tested(request, names),
        Refusal::Mistake(Mistake::SignAfterItem(name)) => {
            let candidates = Vec::from_iter(Name::new(&format!("\"{name}\"")));
            renamed(request, &NoMatch::ambiguous(name, candidates))
        }
        Refusal::Table(table::Refusal::FightIsOver) => new_fight_or_more(request),
        Refusal::Flawed(mistake, abilities) => return despite_flaw(request, mistake, abilities),
        Refusal::Table(_)
        | Refusal::Mistake(_)
        | Refusal::UnknownDeclaration(..)
        | Refusal::IsAnAttack(_)
        | Refusal::Unreadable(_)
        | Refusal::EncounterLostSheet { .. }
        | Refusal::Note(_) => Vec::new(),
    };
    mended
        .into_iter()
        .take(MOST)
        .map(|(label, request)| Offer {
            label,
            request,
            is_verbatim,
        })
        .collect()
}

fn new_fight_or_more(request: &Request) -> Vec<(String, Request)> {
    let Request::Combat(combat::Request::Initiative(Some(list))) = request else {
        return Vec::new();
    };
    vec![
        (
            "Nova luta".into(),
            combat::Request::NextFight(list.clone()).into(),
        ),
        (
            "Reforços".into(),
            combat::Request::Add {
                list: list.clone(),
                player: None,
            }
            .into(),
        ),
    ]
}

/// An ability that is missing now may be the next one to be saved.
fn despite_flaw(request: &Request, mistake: &Mistake, abilities: &[Name]) -> Vec<Offer> {
    let mut mended = Vec::new();
    if let Mistake::MissingAbility(name) = mistake {
        let missed = NoMatch::missing(name.as_str(), abilities.to_vec());
        if missed.why == Why::Misspelt {
            mended = renamed(request, &missed);
        }
    }
    mended.push(("Salvar assim".into(), request.clone()));
    verbatim_offers(mended)
}

/// With each candidate in place of the name that was typed, labelled with the text as it then is.
fn renamed(request: &Request, missed: &NoMatch) -> Vec<(String, Request)> {
    if missed.typed.is_empty() || (missed.why == Why::Unknown && missed.candidates.len() > MOST / 2)
    {
        return Vec::new();
    }
    let rename = |candidate: &Name| {
        let mut request = request.clone();
        let mut texts = request.texts();
        // A text that is only that name is likelier than one that holds it.
        texts.sort_by_key(|text| text.get().map(str::len));
        let (text, (before, after)) = texts.iter_mut().find_map(|text| {
            let tidy = crate::name::tidy(text.get()?);
            let (before, after) = tidy.rsplit_once(&missed.typed)?;
            let parts = (before.to_owned(), after.to_owned());
            Some((text, parts))
        })?;
        let mended = format!("{before}{candidate}{after}");
        text.set(mended.clone());
        Some((mended, request))
    };
    missed.candidates.iter().filter_map(rename).collect()
}

/// A list may have had the name in the plural, or with no capital.
fn ready_instead(request: &Request, missed: &NoMatch) -> Vec<(String, Request)> {
    let mut request = request.clone();
    let texts = request.texts();
    let mut words = texts
        .iter()
        .filter_map(Text::get)
        .flat_map(|text| text.split([' ', ',', '(']));
    let is_plural =
        |word: &&str| crate::name::is_plural(word) && crate::name::singular(word) == missed.typed;
    let mut missed = missed.clone();
    if let Some(word) = words
        .find(|word| is_plural(word) || crate::name::key(word) == crate::name::key(&missed.typed))
    {
        if is_plural(&word) {
            missed.candidates = missed
                .candidates
                .iter()
                .map(|name| Name::cleaned(&format!("{name}s")))
                .collect();
        }
        missed.typed = word.into();
    }
    drop(texts);
    let mended = renamed(&request, &missed)
        .into_iter()
        .zip(&missed.candidates);
    mended
        .map(|((_, request), name)| (name.to_string(), request))
        .collect()
}

fn filled(request: &Request, role: Role, names: &[Name]) -> Vec<(String, Request)> {
    let fill = |name: &Name| {
        let mut request = request.clone();
        request
            .texts()
            .iter_mut()
            .find(|text| text.role == role)?
            .set(name.to_string());
        Some((name.to_string(), request))
    };
    names.iter().filter_map(fill).collect()
}

pub fn miss_the_same_name(one: &Refusal, other: &Refusal) -> bool {
    use table::Refusal::NoFighter;
    matches!((one, other), (Refusal::Table(NoFighter(one)), Refusal::Table(NoFighter(other))) if one.typed == other.typed)
}

/// The test with each name after its first word.
fn tested(request: &Request, names: &[Name]) -> Vec<(String, Request)> {
    let name_one = |name: &Name| {
        let mut request = request.clone();
        let mut texts = request.texts();
        let text = texts.iter_mut().find(|text| text.role == Role::Roll)?;
        let line = crate::notation::skill_line(text.get()?).ok()??;
        let modifier = line
            .modifier
            .map(|by| format!("{by:+}"))
            .unwrap_or_default();
        text.set(format!(
            "teste {name} {modifier} {} {}",
            line.before, line.after
        ));
        Some((name.to_string(), request))
    };
    names.iter().filter_map(name_one).collect()
}

/// The line with each amount after the name of what costs X.
fn amounts(request: &Request, name: &Name, most: u16) -> Vec<(String, Request)> {
    let with = |amount: u16| {
        let mut request = request.clone();
        let mut texts = request.texts();
        let text = texts.first_mut()?;
        let typed = text.get()?;
        let mut starts = [0]
            .into_iter()
            .chain(typed.match_indices(' ').map(|(at, _)| at + 1));
        let end =
            starts.find_map(|at| Some(at + crate::notation::end_of_name(&typed[at..], name)?))?;
        let (called, rest) = typed.split_at(end);
        let rest = crate::notation::leading_amount(rest).map_or(rest, |(_, rest)| rest);
        text.set(crate::name::tidy(&format!("{called} {amount} {rest}")));
        Some((format!("{name} {amount}"), request))
    };
    (1..=most).map_while(with).collect()
}

fn near_item(request: &Request, near: &NoMatch) -> Vec<Offer> {
    let mut mended = renamed(request, near);
    mended.push((format!("Item novo: {}", near.typed), request.clone()));
    verbatim_offers(mended)
}

/// Labelled requests that run as they are, with no further question.
fn verbatim_offers(mended: Vec<(String, Request)>) -> Vec<Offer> {
    mended
        .into_iter()
        .map(|(label, request)| Offer {
            label,
            request,
            is_verbatim: true,
        })
        .collect()
}
