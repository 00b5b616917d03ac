//! The use cases on a real database, with a clock that the test moves.

use std::path::PathBuf;

use curinga::internals::{
    app::{App, Failure, Input, Outcome, Press},
    config::Database,
    features,
    features::{
        Control, Request, attack,
        encounters::simulate::{Opposition, prepare},
        sheets,
    },
    name::Name,
    notation,
    posts::MessageId,
    resolver::{Dice, Number, Roller, d8, d8::Colour, dragoes},
    table::{Call, ChannelId, GuildId, InteractionId, Person, Simulation, Table, Time, UserId},
};
use tempfile::TempDir;

pub struct Room {
    pub app: App,
    /// The last call. The next one differs by its id and its actor.
    pub call: Call,
    folder: TempDir,
}

pub fn attack(play: &str) -> Request {
    Request::from(attack::Request::Attack {
        play: play.into(),
        target: None,
        attacker: None,
    })
}

pub fn press(control: Control, input: Input) -> Request {
    Request::Press(
        control,
        Press {
            input,
            message: Some(MessageId(1 << 62)),
        },
    )
}

/// Saves a whole sheet, as its form does.
pub fn sheet_text(text: impl Into<String>) -> Request {
    let control = Control::Sheets(sheets::Control::SaveSheet(
        curinga::internals::app::SheetOrigin::Anywhere,
    ));
    press(control, Input::Text(text.into()))
}

pub fn using(text: &str, fighter: &str) -> Request {
    curinga::internals::features::action::Request::Use {
        text: text.into(),
        fighter: Some(fighter.into()),
    }
    .into()
}

/// The message that an outcome is answered with.
pub fn reply(outcome: Outcome) -> curinga::internals::ui::Message {
    use curinga::internals::ui::Reply;
    match features::draw(outcome, Default::default()).0.reply {
        Reply::Post(message) | Reply::Update(message) => message,
        Reply::Form(form) => panic!("{form:?}"),
    }
}

/// The label and the control of each button, as Discord gets them: some are options of a menu.
pub fn buttons(message: &curinga::internals::ui::Message) -> Vec<(String, Control)> {
    use curinga::internals::ui::{CustomId, Row, fit_rows};
    let of_row = |row: Row| match row {
        Row::Buttons(row) => row
            .into_iter()
            .map(|one| (one.label, one.id))
            .collect::<Vec<_>>(),
        Row::Menu(menu) => menu
            .choices
            .into_iter()
            .map(|one| (one.label, CustomId(one.value)))
            .collect(),
    };
    let all = fit_rows(&message.rows).into_iter().flat_map(of_row);
    all.filter_map(|(label, id)| Some((label, Control::decode(&id)?)))
        .collect()
}

/// Saves a sheet whose numbers are given as in a list of participants.
pub fn sheet(name: &str, numbers: &str) -> Request {
    use dragoes::Number::{Armour, Guard, Life, Skill, Strength};

    let given = notation::participants(&format!("{name} ({numbers})"), &Default::default())
        .unwrap()
        .remove(0)
        .numbers;
    let of_d8 = Colour::ALL
        .map(d8::Number::Defence)
        .into_iter()
        .chain([d8::Number::Vigor, d8::Number::Rerolls]);
    let all = of_d8
        .map(Number::D8)
        .chain([Skill, Strength, Armour, Life, Guard].map(Number::Dragoes));
    let numbers = all
        .filter_map(|number| Some((number, given.get(number)?.into())))
        .collect();
    Request::Sheets(sheets::Request::Save {
        name: name.into(),
        game: given.game().unwrap(),
        numbers,
        advantage: None,
        resources: None,
    })
}

impl Room {
    pub async fn open(seed: u64) -> Self {
        Self::with_dice(Box::new(Roller::seeded(seed))).await
    }

    pub async fn with_dice(dice: Box<dyn Dice>) -> Self {
        let folder = TempDir::new().unwrap();
        let database = Database::new().filename(folder.path().join("test.db"));
        let call = Call {
            id: InteractionId(1 << 60),
            channel: ChannelId(1 << 50),
            guild: Some(GuildId(1 << 40)),
            actor: Self::person(0),
            moderator: false,
            mentions: Vec::new(),
            is_verbatim: false,
            now: Time(1_800_000_000),
        };
        Self {
            app: App::open(&database, dice).await.unwrap(),
            call,
            folder,
        }
    }

    pub async fn restarted(self) -> Self {
        self.app.store.close().await;
        let (database, dice) = (
            Database::new().filename(self.database()),
            Roller::seeded(self.call.id.0 as u64),
        );
        drop(self.app);
        Self {
            app: App::open(&database, Box::new(dice)).await.unwrap(),
            ..self
        }
    }

    pub fn person(who: usize) -> Person {
        Person {
            // Tests look for its bytes in the file, where a round number also occurs by chance.
            id: UserId(0x0071_a3c5_e97b_2d40 + who as i64),
            name: Name::cleaned(["Teobaldo", "Zuleica", "Quitéria", "Xisto"][who]),
        }
    }

    pub async fn table(&self) -> Table {
        self.app
            .channel(self.call.channel, None)
            .await
            .unwrap()
            .table
    }

    /// The fight that `/encontro simular` would play for this list.
    pub async fn simulation(&self, list: &str) -> Simulation {
        let (call, list) = (self.call.clone(), Opposition::List(list.into()));
        let store = &self.app.store;
        let prepared =
            store.read(move |db| Box::pin(async move { prepare(db, &call, list).await }));
        prepared.await.unwrap()
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("test.db")
    }

    pub async fn ask(&mut self, who: usize, request: Request) -> Result<Outcome, Failure> {
        self.call.id.0 += 1;
        self.call.actor = Self::person(who);
        features::handle(&self.app, self.call.clone(), request).await
    }

    pub async fn play(&mut self, who: usize, action: impl Into<Request>) -> Outcome {
        self.ask(who, action.into()).await.unwrap()
    }
}
