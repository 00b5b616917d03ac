//! The one path of every command and control: decide, answer in time, then tidy up.

use std::{
    panic::AssertUnwindSafe,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::FutureExt;
use poise::serenity_prelude::Http;

use super::{Bot, incoming::Incoming, monitor::Verdict, responder::Responder};
use crate::{
    app::{Failure, Fault, Outcome, Request},
    view::{self, Answer, Reply, Trouble},
};

/// Discord wants an answer in three seconds, counted from before the interaction reached us.
const DEFER_AFTER: Duration = Duration::from_millis(1900);

impl Bot {
    /// `request` may take time to come by, as a download does.
    pub(super) async fn serve(
        self: &Arc<Self>,
        http: &Http,
        incoming: &Incoming,
        request: impl Future<Output = Result<Request, Failure>>,
    ) {
        let started = Instant::now();
        let mut responder = Responder::new(http, self, incoming);
        let mut usage = None;
        let work = async {
            let request = request.await?;
            usage = request.usage();
            self.render(self.app.handle(incoming.call.clone(), request).await?)
                .await
        };
        let result = {
            let mut work = pin!(AssertUnwindSafe(work).catch_unwind());
            match tokio::time::timeout(DEFER_AFTER, &mut work).await {
                Ok(result) => result,
                Err(_) => tokio::join!(work, responder.defer()).0,
            }
        };
        let (verdict, answer) = match result
            .unwrap_or_else(|_| Err(Failure::bug("an answer panicked")))
        {
            Ok(answer) => (Verdict::Done, answer),
            Err(Failure::Refused(refusal)) => (
                Verdict::Refused,
                Reply::Post(view::refusal(&refusal, usage)).into(),
            ),
            Err(Failure::Fault(Fault::Busy)) => (
                Verdict::Busy,
                Reply::Post(view::trouble(Trouble::Busy)).into(),
            ),
            // The first delivery answers, and a second answer could take its place.
            Err(Failure::Fault(Fault::Repeated)) => return self.metrics.count(Verdict::Repeated),
            Err(fault) => (
                Verdict::Failed,
                apology(incoming, &fault.to_string()).into(),
            ),
        };
        let mut posted = responder.reply(&answer.reply).await;
        self.metrics.count(verdict);
        self.metrics.answered_in(started.elapsed());
        if let Some(message) = &answer.follow_up {
            let follow_up = responder.follow_up(message).await;
            // After a private note, the follow-up is the panel.
            posted = if message.card.is_some() {
                follow_up
            } else {
                posted
            };
        }
        self.keep_up(http, incoming, posted, answer.upkeep).await;
    }

    /// Charts and logs take long enough to hold up other tables.
    async fn render(self: &Arc<Self>, outcome: Outcome) -> Result<Answer, Failure> {
        if !matches!(outcome, Outcome::Chances(_) | Outcome::History(_)) {
            return Ok(view::answer(outcome, self.dice_style()));
        }
        let bot = self.clone();
        let rendered =
            tokio::task::spawn_blocking(move || view::answer(outcome, bot.dice_style())).await;
        rendered.map_err(|_| Failure::bug("a picture or a log panicked"))
    }

    pub(super) async fn fail(&self, http: &Http, incoming: &Incoming, cause: &str) {
        self.metrics.count(Verdict::Failed);
        Responder::new(http, self, incoming)
            .reply(&apology(incoming, cause))
            .await;
    }
}

fn apology(incoming: &Incoming, cause: &str) -> Reply {
    let reference = format!("{:x}", incoming.call.stamp.0);
    tracing::error!(%reference, "{cause}");
    Reply::Post(view::trouble(Trouble::Fault(&reference)))
}
