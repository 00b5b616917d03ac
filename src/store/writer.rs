//! The one task that writes. It runs whatever is waiting in one transaction, commits, and only then answers.

use std::{
    any::Any,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use futures_util::{FutureExt, future::BoxFuture};
use sqlx::{Connection, SqliteConnection};
use tokio::sync::{mpsc, oneshot};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{Db, Failure, db::list};
use crate::{
    resolver::Dice,
    table::{Stamp, Time},
};

/// How many actions may wait. More are refused at once.
pub const QUEUE: usize = 1024;
const BATCH: usize = 64;

type Answer = Result<Box<dyn Any + Send>, Failure>;
type Work = Box<dyn for<'a> FnOnce(&'a mut Db<'_>, &'a mut dyn Dice) -> BoxFuture<'a, Answer> + Send>;

struct Job {
    once: Option<(Stamp, Time)>,
    work: Work,
}

#[derive(Debug, Default)]
pub struct WriterStats {
    pub actions: AtomicU64,
    pub batches: AtomicU64,
    pub failed_batches: AtomicU64,
}

pub struct Writer {
    queue: mpsc::Sender<(Job, oneshot::Sender<Answer>)>,
    closing: CancellationToken,
    task: TaskTracker,
    pub stats: Arc<WriterStats>,
}

impl Writer {
    pub fn start(mut connection: SqliteConnection, mut dice: Box<dyn Dice>) -> Self {
        let (queue, mut waiting) = mpsc::channel(QUEUE);
        let writer = Self { queue, closing: CancellationToken::new(), task: TaskTracker::new(), stats: Arc::default() };
        let (closing, stats) = (writer.closing.clone(), writer.stats.clone());
        writer.task.spawn(async move {
            let mut batch = Vec::new();
            loop {
                tokio::select! {
                    () = closing.cancelled(), if !waiting.is_closed() => waiting.close(),
                    count = waiting.recv_many(&mut batch, BATCH) => match count {
                        0 => break,
                        _ => serve(&mut connection, &mut *dice, batch.drain(..).unzip(), &stats).await,
                    },
                }
            }
            if let Err(error) = connection.close().await {
                tracing::warn!(%error, "the database did not close cleanly");
            }
        });
        writer.task.close();
        writer
    }

    pub async fn submit<T: Send + 'static>(
        &self,
        once: Option<(Stamp, Time)>,
        work: impl for<'a> FnOnce(&'a mut Db<'_>, &'a mut dyn Dice) -> BoxFuture<'a, Result<T, Failure>> + Send + 'static,
    ) -> Result<T, Failure> {
        let work: Work = Box::new(|db, dice| work(db, dice).map(|result| Ok(Box::new(result?) as _)).boxed());
        let (done, answer) = oneshot::channel();
        self.queue.try_send((Job { once, work }, done)).map_err(|_| Failure::Busy)?;
        let answer = answer.await.map_err(|_| Failure::Bug("the writer stopped".into()))??;
        answer.downcast().map(|value| *value).map_err(|_| Failure::Bug("the writer mixed up its answers".into()))
    }

    pub async fn close(&self) {
        self.closing.cancel();
        self.task.wait().await;
    }
}

async fn serve(
    connection: &mut SqliteConnection,
    dice: &mut dyn Dice,
    (jobs, receivers): (Vec<Job>, Vec<oneshot::Sender<Answer>>),
    stats: &WriterStats,
) {
    stats.batches.fetch_add(1, Ordering::Relaxed);
    stats.actions.fetch_add(jobs.len() as u64, Ordering::Relaxed);
    let answers = match commit(connection, dice, jobs).await {
        Ok(answers) => answers,
        Err(failure) => {
            stats.failed_batches.fetch_add(1, Ordering::Relaxed);
            // This fails if SQLite has rolled back by itself, which is as good.
            let _ = sqlx::query("ROLLBACK").execute(connection).await;
            receivers.iter().map(|_| Err(failure.clone())).collect()
        }
    };
    for (receiver, answer) in receivers.into_iter().zip(answers) {
        let _ = receiver.send(answer);
    }
}

/// Any SQL error fails every job, as SQLite may already have undone the earlier ones.
async fn commit(
    connection: &mut SqliteConnection,
    dice: &mut dyn Dice,
    jobs: Vec<Job>,
) -> Result<Vec<Answer>, Failure> {
    let stamps = list(jobs.iter().filter_map(|job| Some(job.once?.0)))?;
    let begin = "BEGIN IMMEDIATE; SELECT id FROM interactions WHERE id IN (SELECT value FROM json_each(?))";
    let mut seen: Vec<i64> = sqlx::query_scalar(begin).bind(stamps).fetch_all(&mut *connection).await?;
    let (mut db, mut answers, mut acted) = (Db::new(connection), Vec::new(), Vec::new());
    for Job { once, work } in jobs {
        if once.is_some_and(|(stamp, _)| seen.contains(&stamp.0)) {
            answers.push(Err(Failure::Repeated));
            continue;
        }
        db.next_work().await?;
        let answer = AssertUnwindSafe(async { work(&mut db, dice).await }).catch_unwind().await;
        let answer = answer.unwrap_or_else(|_| Err(Failure::Bug("an action panicked".into())));
        dice.settle(answer.is_ok());
        match &answer {
            Ok(_) => {}
            Err(failure @ Failure::Storage(_)) => return Err(failure.clone()),
            Err(failure) if db.wrote => return Err(Failure::Bug(format!("an action failed half-way: {failure}"))),
            Err(_) => db.drop_queued(),
        }
        if let Some(once) = once.filter(|_| db.has_changes()) {
            seen.push(once.0.0);
            acted.push(once);
        }
        answers.push(answer);
    }
    let end = "INSERT INTO interactions SELECT value ->> 0, value ->> 1 FROM json_each(?); COMMIT";
    db.queue(end).bind(list(acted)?).flush().await?;
    if db.shred
        && let Err(error) = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(connection).await
    {
        tracing::warn!(%error, "could not empty the write-ahead log after an erasure");
    }
    Ok(answers)
}
