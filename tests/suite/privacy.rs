//! A user's download, and what is left on disk after they erase themselves.

use curinga::internals::local::user_id;
use serde_json::Value;

use crate::support::Table;

/// Zuleica plays every part that a user can, and others name her too.
const CAMPAIGN: &str = "
    Zuleica: /ficha d8 Xandra 6 3 2 4
    Zuleica: /ficha ataque Xandra Raio azul 9
    Zuleica: /ficha d8 Wanessa 1 1 1 1
    Zuleica: /ficha apagar Wanessa
    Zuleica: /rolar d20 secreto:sim
    Zuleica: /ataque Raio
    Bia: /ataque azul 9 em Zuleica
    Bia: /ataque vermelho 9
    Zuleica: /defesa 9
    Mestre: /iniciativa Orc (vigor 7919, defesa 1, oculto)
    Zuleica: [Entrar]
    Bia: [Entrar]
    Mestre: [Rolar iniciativa]
    Zuleica: /ataque Raio em Orc
    Zuleica: /condicao aplicar Bia Choque
    Mestre: /ataque azul 9 alvo:Xandra atacante:Orc
    Mestre: /combate encerrar
    Mestre: [Novo combate]
    Mestre: /dano Bia 2
    channel 2
    Zuleica: /iniciativa Rato
    Bia: [Entrar]
    channel 3
    Zuleica: /iniciativa Lobo (vigor 9, defesa 1)
    Bia: [Entrar]
    Zuleica: /ataque azul 9 alvo:Lobo atacante:Bia
    Zuleica: /combate mestre Mestre
    channel dm
    Zuleica: /privacidade";

fn traces(table: &Table) -> Vec<&'static str> {
    let files = ["test.db", "test.db-wal"]
        .map(|name| std::fs::read(table.folder.path().join(name)).unwrap());
    let (bytes, id) = (files.concat().to_ascii_lowercase(), user_id("Zuleica"));
    let integer = id
        .parse::<u64>()
        .unwrap()
        .to_be_bytes()
        .to_ascii_lowercase();
    let names = ["zuleica", "xandra", "wanessa"].map(|name| (name, name.as_bytes()));
    let needles = names
        .into_iter()
        .chain([("id as text", id.as_bytes()), ("id as a number", &integer)]);
    needles
        .filter(|(_, needle)| bytes.windows(needle.len()).any(|part| part == *needle))
        .map(|(what, _)| what)
        .collect()
}

#[tokio::test]
async fn erasure_leaves_no_byte_of_the_user_and_the_others_play_on() {
    let mut table = Table::playing(CAMPAIGN).await;
    assert_eq!(traces(&table).len(), 5);
    table.play("Zuleica: [Apagar]\nZuleica: [Confirmar]").await;
    assert_eq!(traces(&table), [""; 0]);
    let afterwards = "channel 1\nBia: /iniciativa\n> Bia … Ferimentos 2\n>! Xandra\nchannel 2\nBia: /proximo
        > Não há combate\nchannel 3\nMestre: /iniciativa\n> Rodada 1\nMestre: /historico\n>! Zuleica";
    table.play(afterwards).await;
}

#[tokio::test]
async fn the_download_holds_the_users_data_and_nobody_elses() {
    let reply = Table::playing(CAMPAIGN)
        .await
        .say("Zuleica: [Baixar]")
        .await;
    let text = String::from_utf8(reply.messages[0].files[0].bytes.clone()).unwrap();
    let data: Value = serde_json::from_str(&text).unwrap();
    assert!(reply.holds("private"));
    assert_eq!(data["sheets"][0]["attacks"][0]["name"], "Raio");
    assert_eq!(
        ["keepsakes", "combats", "exchanges"].map(|part| data[part].as_array().unwrap().len()),
        [2, 4, 5]
    );
    for foreign in [user_id("Bia"), user_id("Mestre"), ":7919".into()] {
        assert!(!text.contains(&foreign), "{foreign} is in {text}");
    }
}
