//! A second GM puts one word in every text that can be typed, and is erased.

use curinga::internals::{
    app::Input,
    features::{Control, Request, attack, combat, encounters, privacy, rolls},
    resolver::{Dice, Roller},
};

use crate::support::{Room, attack, press, sheet_text, using};

const ERASED: usize = 1;

fn typed_texts() -> Vec<(usize, Request)> {
    let add = |list: &str| {
        (
            ERASED,
            combat::Request::Add {
                list: list.into(),
                player: None,
            }
            .into(),
        )
    };
    let adjust = |list: &str| (ERASED, combat::Request::Adjust(list.into()).into());
    let by_torvo = |play: &str| (2, attack(play));
    vec![
        add(
            "Zqx Bruto (vigor 50, defesa 1, recurso Zqx Fé 3, item Zqx Saco 2, grupo Zqx Bando, ataque Zqx Soco: azul 2)",
        ),
        add("Zqx Vulto (vigor 9, defesa 1, tocaia)"),
        adjust("Ogro (recurso Zqx Brio 3)"),
        adjust("Ogro (ataque Zqx Tapa: azul 3)"),
        adjust("Lobo (grupo Zqx Tropa)"),
        (ERASED, using("condição Zqx Marca em Ogro", "Zqx Herói")),
        (ERASED, using("dano 1 em Ogro, \"Zqx grito\"", "Zqx Herói")),
        (
            ERASED,
            attack::Request::Attack {
                play: "azul 3, sem rerrolagem, \"Zqx fala\", sempre: Zqx Sina".into(),
                target: Some("Ogro".into()),
                attacker: Some("Zqx Herói".into()),
            }
            .into(),
        ),
        (
            ERASED,
            rolls::Request::Roll {
                text: "d6 Zqx nota".into(),
                secret: true,
            }
            .into(),
        ),
        (
            ERASED,
            encounters::Request::Save {
                name: "Zqx Cena".into(),
                list: "Zqx Rato x2".into(),
            }
            .into(),
        ),
        (ERASED, attack("Zqx sem sentido")),
        by_torvo("azul 2 no Ogro"),
        by_torvo("azul 2, sem rerrolagem no Ogro"),
        (0, combat::Request::Next.into()),
    ]
}

fn holds_the_word(room: &Room) -> Option<String> {
    let folder = std::fs::read_dir(room.database().parent().unwrap()).unwrap();
    let bytes: Vec<u8> = folder
        .flat_map(|file| std::fs::read(file.unwrap().path()).unwrap())
        .collect();
    let at = bytes
        .windows(3)
        .position(|word| word.eq_ignore_ascii_case(b"zqx"))?;
    Some(String::from_utf8_lossy(&bytes[at.saturating_sub(200)..at + 30]).into())
}

#[tokio::test]
async fn a_marked_word_is_nowhere_after_its_author_is_erased() {
    for seed in 0..4 {
        let (mut room, mut dice) = (Room::open(seed).await, Roller::seeded(seed));
        let enemies = "Ogro (vigor 99, defesa 2), Lobo (vigor 99, defesa 1)";
        room.play(0, combat::Request::Initiative(Some(enemies.into())))
            .await;
        room.play(0, combat::Request::AddGm(Room::person(ERASED)))
            .await;
        room.play(
            ERASED,
            sheet_text(
                "Zqx Herói: vigor 9, defesa 1\nZqx Aura: passiva em cada inimigo: defesa -1",
            ),
        )
        .await;
        room.play(ERASED, combat::Request::Join(Some("Zqx Herói".into())))
            .await;
        room.play(
            2,
            combat::Request::Join(Some("Torvo (vigor 9, defesa 1)".into())),
        )
        .await;
        room.play(0, combat::Request::Initiative(None)).await;
        let mut texts = typed_texts();
        while !texts.is_empty() {
            let (who, request) = texts.remove(usize::from(dice.roll(texts.len() as u16)) - 1);
            room.play(who, request).await;
        }
        assert!(holds_the_word(&room).is_some());
        let confirm = privacy::Control::Confirm(Room::person(ERASED).id);
        room.play(ERASED, press(Control::Privacy(confirm), Input::Click))
            .await;
        assert_eq!(holds_the_word(&room), None, "seed {seed}");
        let combat = room.table().await.combat.unwrap();
        assert_eq!(combat.fighters.len(), 3);
    }
}
