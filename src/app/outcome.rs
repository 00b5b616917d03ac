//! What a use case has to show.

use crate::{
    app::{Ask, Delivery, Failure, Lifespan, MenuEdit, Scene},
    posts::Shown,
    table::{ChannelId, MenuId},
    ui::{Answer, Message, Reply},
};

#[derive(Clone, Debug)]
pub enum Outcome {
    /// An action on a table. The feature that its focus belongs to draws it.
    Scene(Box<Scene>),
    Drawn(Box<Answer>, Box<Delivery>),
    Ask(Ask, Box<Delivery>),
}

impl<T: Into<Answer>> From<T> for Outcome {
    fn from(answer: T) -> Self {
        Self::Drawn(Box::new(answer.into()), Box::default())
    }
}

impl Outcome {
    /// A private menu, which a later press will edit.
    pub fn menu(message: Message, in_place: bool) -> Self {
        let mut outcome = Self::from(Reply::new(message, in_place));
        if !in_place {
            outcome.delivery().lifespan = Some(Lifespan::Recent);
        }
        outcome
    }

    pub fn asking(question: Ask, in_place: bool) -> Self {
        let delivery = Delivery {
            in_place,
            lifespan: (!in_place).then_some(Lifespan::Recent),
            ..Delivery::default()
        };
        Self::Ask(question, delivery.into())
    }

    pub fn delivery(&mut self) -> &mut Delivery {
        match self {
            Self::Scene(scene) => &mut scene.delivery,
            Self::Drawn(_, delivery) | Self::Ask(_, delivery) => delivery,
        }
    }

    /// Says that these messages must be drawn again.
    pub fn outdating(mut self, messages: Vec<(ChannelId, Shown)>) -> Self {
        self.delivery().elsewhere.extend(messages);
        self
    }

    /// Says that a private menu led here, and has no more use. It is not deleted, as the answer hangs from it.
    pub fn spending(mut self, menu: MenuId) -> Self {
        let message = Message::note("-# ✅ Feito.");
        self.delivery().menu = Some(MenuEdit { menu, message });
        self
    }
}

/// Charts and logs take long enough to hold up other tables, so they are drawn on another thread.
pub async fn draw_slowly(
    draw: impl FnOnce() -> Message + Send + 'static,
) -> Result<Outcome, Failure> {
    match tokio::task::spawn_blocking(draw).await {
        Ok(message) => Ok(message.into()),
        Err(_) => Err(Failure::bug("a picture or a log panicked")),
    }
}
