//! In front of every feature: a typed line is understood, or asked about with buttons, or handed back to be corrected.

mod cast;
mod guessing;
mod mending;
mod view;

use guessing::Reading;

use super::Request;
use crate::{
    app::{App, Failure, Input, Outcome, Refusal, reading, saving},
    store::{Question, Reader, Stashed},
    table::{Call, MenuId, Stale},
    ui::Message,
    view::notes,
};

/// A button of a question.
struct Offer {
    label: String,
    request: Request,
    /// It is a plain line, which is not read loosely again.
    is_verbatim: bool,
}

pub async fn understand(app: &App, call: Call, typed: Request) -> Result<Outcome, Failure> {
    if !mending::is_typed(&typed) {
        return typed.run(app, call).await;
    }
    let mut reading = Reading::AsTyped;
    if !call.is_verbatim && guessing::is_suspect(&typed) {
        reading = Box::pin(guessing::read(app, &call, &typed, false)).await?;
    }
    let mut refused = None;
    if matches!(reading, Reading::AsTyped) {
        let refusal = match typed.clone().run(app, call.clone()).await {
            Err(Failure::Refused(refusal)) => *refusal,
            done => return done,
        };
        if !call.is_verbatim && guessing::may_be_misread(&refusal) {
            reading = Box::pin(guessing::read(app, &call, &typed, true)).await?;
        }
        refused = Some(refusal);
    }
    match reading {
        Reading::Sure(plain) => Box::pin(run_plain(app, call, &typed, *plain, refused)).await,
        Reading::Unsure(doubt, offers) => {
            let question = match refused {
                Some(refusal) if guessing::explains(&refusal, &doubt) => notes::refusal(&refusal),
                Some(_) | None => view::doubt(&doubt),
            };
            Box::pin(ask(app, &call, &typed, question, None, offers)).await
        }
        Reading::AsTyped => {
            let refusal = refused.unwrap_or(Refusal::GONE);
            ask_about_refusal(app, &call, &typed, typed.clone(), refusal).await
        }
    }
}

/// Runs the plain form of a line. `refused` is what the line itself met, if it was tried.
async fn run_plain(
    app: &App,
    call: Call,
    typed: &Request,
    plain: Request,
    refused: Option<Refusal>,
) -> Result<Outcome, Failure> {
    let refusal = match plain.clone().run(app, call.clone()).await {
        Err(Failure::Refused(refusal)) => *refusal,
        done => return done,
    };
    // What is wrong with both is mended in the user's own words.
    if refused.is_some_and(|earlier| mending::miss_the_same_name(&earlier, &refusal)) {
        return ask_about_refusal(app, &call, typed, typed.clone(), refusal).await;
    }
    let call = Call {
        is_verbatim: true,
        ..call
    };
    ask_about_refusal(app, &call, typed, plain, refusal).await
}

/// `tried` is the request that was refused, which may be a plain form of the `typed` one.
async fn ask_about_refusal(
    app: &App,
    call: &Call,
    typed: &Request,
    tried: Request,
    refusal: Refusal,
) -> Result<Outcome, Failure> {
    let mut offers = mending::offers(&tried, &refusal, call.is_verbatim);
    let needs_a_combat = matches!(refusal, Refusal::Table(crate::table::Refusal::NoCombat));
    if mending::is_about_words(&refusal) || needs_a_combat {
        offers.splice(
            ..0,
            Box::pin(guessing::other_commands(app, call, typed)).await?,
        );
    }
    if offers.is_empty() && !mending::is_about_words(&refusal) {
        return Err(refusal.into());
    }
    Box::pin(ask(
        app,
        call,
        typed,
        notes::refusal(&refusal),
        refusal.span(),
        offers,
    ))
    .await
}

async fn ask(
    app: &App,
    call: &Call,
    typed: &Request,
    question: Message,
    span: Option<&str>,
    offers: Vec<Offer>,
) -> Result<Outcome, Failure> {
    let json = |request: &Request| {
        serde_json::to_string(request).map_err(|_| Failure::bug("a request has no JSON"))
    };
    let text = mending::text_to_correct(typed, span);
    let mut stored = Question {
        typed: json(typed)?,
        text: text.unwrap_or(0),
        offers: Vec::new(),
        mentions: call.mentions.clone(),
    };
    for offer in &offers {
        stored
            .offers
            .push((json(&offer.request)?, offer.is_verbatim));
    }
    let asker = call.clone();
    saving!(app, |db| db.stash(&asker, &Stashed::Question(stored)))?;
    let labels = offers.into_iter().map(|offer| offer.label).collect();
    Ok(Outcome::menu(
        view::question(question, call.id.into(), labels, text.is_some()),
        false,
    ))
}

async fn question(db: &mut Reader<'_>, call: &Call, id: MenuId) -> Result<Question, Failure> {
    match db.stashed(call, id.into()).await? {
        Some(Stashed::Question(question)) => Ok(question),
        Some(_) | None => Err(Stale::Used.into()),
    }
}

fn decode(json: &str) -> Result<Request, Failure> {
    Ok(serde_json::from_str(json).map_err(|_| Stale::Used)?)
}

/// Carries out the request that `choose` takes from a question, once. If that is refused, the question stays.
async fn settle(
    app: &App,
    call: Call,
    id: MenuId,
    choose: impl FnOnce(&Question) -> Result<(Request, bool), Failure>,
) -> Result<Outcome, Failure> {
    let asker = call.clone();
    let taken: Result<Question, Failure> = saving!(app, |db| {
        let question = question(db, &asker, id).await?;
        db.unstash(id.into());
        Ok(question)
    });
    let question = taken?;
    let done = match choose(&question) {
        Ok((request, is_verbatim)) => {
            let call = Call {
                mentions: question.mentions.clone(),
                is_verbatim,
                ..call.clone()
            };
            Box::pin(super::handle(app, call, request)).await
        }
        Err(failure) => Err(failure),
    };
    if done.is_err() {
        saving!(app, |db| db.stash_as(
            id.into(),
            &call,
            &Stashed::Question(question)
        ))?;
    }
    Ok(done?.spending(id))
}

pub async fn answer(app: &App, call: Call, id: MenuId, place: u8) -> Result<Outcome, Failure> {
    settle(app, call, id, |question| {
        let (request, is_verbatim) = question.offers.get(usize::from(place)).ok_or(Stale::Used)?;
        Ok((decode(request)?, *is_verbatim))
    })
    .await
}

pub async fn reword(app: &App, call: Call, id: MenuId, input: Input) -> Result<Outcome, Failure> {
    let Input::Text(corrected) = input else {
        let question = reading!(app, |db| question(db, &call, id))?;
        let mut typed = decode(&question.typed)?;
        let texts = typed.texts();
        return Ok(view::form(id, texts.get(question.text).ok_or(Stale::Used)?).into());
    };
    settle(app, call, id, |question| {
        let mut typed = decode(&question.typed)?;
        typed
            .texts()
            .get_mut(question.text)
            .ok_or(Stale::Used)?
            .set(corrected);
        Ok((typed, false))
    })
    .await
}
