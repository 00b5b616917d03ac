//! The one path of every command and control: decide, answer in time, then tidy up.

use std::{num::NonZero, panic::AssertUnwindSafe, pin::pin, sync::Arc, time::Duration};

use futures_util::FutureExt;
use governor::{DefaultKeyedRateLimiter, Quota};

use super::{
    delivery::{Editor, Responder, Token},
    incoming::{Incoming, Install},
    lateness::{Age, Lateness},
    metrics::Verdict,
    services::Services,
};
use crate::{
    app::{Delivery, Failure, Fault, Refusal},
    bot::rate_limit::RateLimit,
    features,
    features::{
        PickedFrom, Request,
        automatic::{self, Played},
    },
    posts::{Post, Shown, Subject},
    table::{ChannelId, InteractionId, UserId},
    ui,
    ui::{Answer, Reply, Trouble},
    view::notes,
};

/// Half of Discord's three seconds, which leaves time for a second try at deferring.
const DEFER_AFTER: Duration = Duration::from_millis(1500);

pub struct Bot {
    pub services: Arc<Services>,
    pub editor: Arc<Editor>,
    pub rate_limit: Option<RateLimit>,
    lateness: Lateness,

    /// Lets a user be told once an hour, in each channel, that only they see their cards.
    privacy_notices: DefaultKeyedRateLimiter<(UserId, ChannelId)>,
}

impl Bot {
    pub fn new(services: Arc<Services>, actions_a_minute: Option<NonZero<u32>>) -> Self {
        Self {
            editor: Editor::new(services.clone()),
            services,
            rate_limit: actions_a_minute.map(RateLimit::new),
            lateness: Lateness::default(),

            privacy_notices: DefaultKeyedRateLimiter::keyed(Quota::per_hour(NonZero::<u32>::MIN)),
        }
    }

    /// Lets go of what is remembered about idle users and channels.
    pub fn forget_idle(&self) {
        self.editor.drop_expired_tokens();
        self.privacy_notices.retain_recent();
        if let Some(limit) = &self.rate_limit {
            limit.forget_idle();
        }
    }

    pub async fn serve(&self, incoming: &Incoming, request: Result<Request, Failure>) {
        let Incoming {
            call,
            token,
            install,
        } = incoming;
        let metrics = &self.services.metrics;
        let visit = self.editor.visit(call.channel, token);
        let mut responder = Responder::new(&self.services, token);

        let age = Age::of(call.id);
        if self.lateness.is_suspect(age) {
            // If Discord refuses this, it has told the user that nothing happened.
            responder.defer().await;
            if !responder.has_deferred() {
                return metrics.count(Verdict::Late);
            }
            self.lateness.note_in_time(age);
        }
        let picked_from = request.as_ref().ok().and_then(Request::picked_from);
        let result = {
            let work = async {
                let app = &self.services.app;
                let outcome = features::handle(app, call.clone(), request?).await?;
                Ok(features::draw(outcome, app.style()))
            };
            deferring_if_slow(AssertUnwindSafe(work).catch_unwind(), responder.defer()).await
        };
        let result = result.unwrap_or_else(|_| Err(Failure::bug("an answer panicked")));
        let (verdict, (answer, mut delivery)) = match result {
            Ok(done) => (Verdict::Done, done),
            Err(Failure::Refused(refusal)) => (
                Verdict::Refused,
                (
                    self.refuse(&refusal, picked_from).into(),
                    Delivery::default(),
                ),
            ),
            Err(Failure::Fault(Fault::Busy)) => (Verdict::Busy, alone(ui::trouble(Trouble::Busy))),
            // The first delivery answers, and a second answer could take its place.
            Err(Failure::Fault(Fault::Repeated)) => return metrics.count(Verdict::Repeated),
            Err(Failure::Fault(fault)) => {
                (Verdict::Failed, alone(apology(token, &fault.to_string())))
            }
        };

        if !matches!(answer.reply, Reply::Update(_)) {
            reset_menu(picked_from, incoming, &mut delivery);
        }
        responder.wants_receipt = delivery.tracked || *install != Install::AtHome;
        let mut posted = responder.reply(&answer.reply).await;
        metrics.count(verdict);
        metrics.answered_in(token.received.elapsed());

        // After a private note, the follow-up is the panel.
        let (panels, notes): (Vec<_>, Vec<_>) = answer
            .follow_ups
            .into_iter()
            .partition(|message| message.card.is_some());
        for panel in panels {
            posted = responder.follow_up(&panel).await;
        }
        let afterwards = async {
            for note in notes {
                responder.follow_up(&note).await;
            }
            let is_public = matches!(&answer.reply, Reply::Post(message) if !message.private);
            let was_hidden =
                responder.was_made_private || (is_public && *install == Install::MutedGuest);
            if was_hidden
                && self
                    .privacy_notices
                    .check_key(&(call.actor.id, call.channel))
                    .is_ok()
            {
                responder
                    .follow_up(&ui::trouble(Trouble::ForcedPrivate))
                    .await;
            }
        };
        let plays_on = delivery.plays_on;
        tokio::join!(visit.end(posted, delivery), afterwards);
        if plays_on {
            Box::pin(self.play_on(incoming)).await;
        }
    }

    /// Lets fighters play themselves, and posts two follow-ups at most: a user install has five in all.
    async fn play_on(&self, Incoming { call, token, .. }: &Incoming) {
        let app = &self.services.app;
        let token = Token {
            stamp: automatic::last_id(call),
            pressed: None,
            ..token.clone()
        };
        let visit = self.editor.visit(call.channel, &token);
        let Played {
            account,
            last,
            outdated,
        } = match automatic::play(app, call).await {
            Ok(Some(played)) => played,
            Ok(None) => return,
            Err(failure) => return tracing::warn!(%failure, "fighters could not play themselves"),
        };
        let responder = Responder::new(&self.services, &token);
        if let Some(account) = account {
            responder.follow_up(&account).await;
        }
        let (mut posted, mut delivery) = (None, Delivery::default());
        if let Some((
            Answer {
                reply: Reply::Post(message),
                ..
            },
            planned,
        )) = last.map(|last| features::draw(last, app.style()))
        {
            (posted, delivery) = (responder.follow_up(&message).await, planned);
        }
        delivery.outdated.extend(outdated.outdated);
        delivery.outdated_panel = delivery.outdated_panel.or(outdated.outdated_panel);
        visit.end(posted, delivery).await;
    }

    /// A private menu's pick is refused in that menu, which also resets it.
    fn refuse(&self, refusal: &Refusal, picked_from: Option<PickedFrom>) -> Reply {
        let mut note = notes::refusal(refusal);
        note.link_commands(self.services.app.style().commands);
        if picked_from == Some(PickedFrom::PrivateMenu) && !refusal.is_of_a_dead_control() {
            return Reply::Update(ui::Message {
                keeps_rows: true,
                ..note
            });
        }
        Reply::Post(note)
    }

    /// Answers with a private note, and nothing else.
    pub async fn turn_away(&self, token: &Token, verdict: Verdict, note: ui::Message) {
        self.services.metrics.count(verdict);
        Responder::new(&self.services, token)
            .reply(&Reply::Post(note))
            .await;
    }

    pub async fn fail(&self, token: &Token, cause: &str) {
        self.turn_away(token, Verdict::Failed, apology(token, cause))
            .await;
    }
}

/// Has a public menu's message edited, or the client would ignore the same pick again.
fn reset_menu(picked_from: Option<PickedFrom>, incoming: &Incoming, delivery: &mut Delivery) {
    match picked_from {
        Some(PickedFrom::Card(id)) => {
            let post = Post {
                stamp: InteractionId(id.0),
                message: incoming.token.pressed,
            };
            delivery.outdated.push(Shown {
                post,
                subject: Subject::Card(id),
            });
        }
        Some(PickedFrom::Panel) if delivery.outdated_panel.is_none() => {
            delivery.resets_panel = true
        }
        Some(PickedFrom::Panel | PickedFrom::PrivateMenu) | None => {}
    }
}

fn alone(note: ui::Message) -> (Answer, Delivery) {
    (Reply::Post(note).into(), Delivery::default())
}

pub fn reference(token: &Token) -> String {
    format!("{:x}", token.stamp.0)
}

fn apology(token: &Token, cause: &str) -> ui::Message {
    let reference = reference(token);
    tracing::error!(%reference, "{cause}");
    ui::trouble(Trouble::Fault(&reference))
}

async fn deferring_if_slow<T>(work: impl Future<Output = T>, defer: impl Future<Output = ()>) -> T {
    let mut work = pin!(work);
    match tokio::time::timeout(DEFER_AFTER, &mut work).await {
        Ok(result) => result,
        Err(_) => tokio::join!(work, defer).0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn only_work_that_would_miss_the_window_is_deferred() {
        for (millis, expected) in [(1400, false), (1600, true)] {
            let mut deferred = false;
            let work = tokio::time::sleep(Duration::from_millis(millis));
            deferring_if_slow(work, async { deferred = true }).await;
            assert_eq!(deferred, expected, "{millis} ms");
        }
    }
}
