//! A user's download, and what is left on disk after they erase themselves.

use curinga::internals::local::user_id;
use serde_json::Value;

use crate::support::{self, Table, connect, count, execute, until};

/// Zuleica plays every part that a user can, and others name her too.
const CAMPAIGN: &str = "
    Zuleica: /ficha d8 Xandra 6 3 2 4
    Zuleica: /ficha ataque Xandra Raio azul 9
    Zuleica: /ficha d8 Wanessa 1 1 1 1
    Zuleica: /ficha apagar Wanessa
        Zuleica: /encontro salvar Tocaia Yolanda (vigor 3, defesa 1)
    Zuleica: /ficha ver Xandra
    Zuleica: [Editar] Quiteria: vigor muito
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
        channel 4
    Zuleica: /duelo Xandra
    Bia: /duelo Urso (vigor 4, defesa 1)
    channel dm
    Zuleica: /privacidade";

fn traces(table: &Table) -> Vec<String> {
    let id = user_id("Zuleica").parse().unwrap();
    let names = [
        "zuleica", "xandra", "wanessa", "tocaia", "yolanda", "quiteria",
    ];
    support::traces(&table.database(), id, &names)
}

#[tokio::test]
async fn erasure_leaves_no_byte_of_the_user_and_the_others_play_on() {
    let mut table = Table::playing(CAMPAIGN).await;
    assert_eq!(traces(&table).len(), 8);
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
        ["keepsakes", "combats", "exchanges", "encounters", "parties"]
            .map(|part| data[part].as_array().unwrap().len()),
        [3, 5, 5, 1, 1]
    );
    for foreign in [user_id("Bia"), user_id("Mestre"), ":7919".into()] {
        assert!(!text.contains(&foreign), "{foreign} is in {text}");
    }
}

#[tokio::test]
async fn erased_bytes_leave_the_log_once_its_last_reader_does() {
    for restarts in [false, true] {
        let mut table = Table::playing(CAMPAIGN).await;
        let mut reader = connect(&table.database()).await;
        execute(&mut reader, "BEGIN; SELECT count(*) FROM sheets").await;
        table
            .play("Zuleica: [Apagar]\nZuleica: [Confirmar]\n> Dados apagados")
            .await;
        if restarts {
            table.play("restart").await;
        }
        execute(&mut reader, "COMMIT").await;
        until("the log is emptied", async || traces(&table).is_empty()).await;
    }
}

#[tokio::test]
async fn an_erasure_that_is_cut_short_goes_on_at_the_next_start() {
    for broken in ["members", "exchanges"] {
        let mut table = Table::playing(CAMPAIGN).await;
        let mut other = connect(&table.database()).await;
        let trap = format!(
            "CREATE TRIGGER trap BEFORE DELETE ON {broken} BEGIN SELECT raise(ABORT, 'no'); END"
        );
        execute(&mut other, &trap).await;
        table
            .play("Zuleica: [Apagar]\nZuleica: [Confirmar]\n> Desculpe")
            .await;
        assert_eq!(count(&table.database(), "erasures").await, 1);

        execute(&mut other, "DROP TRIGGER trap").await;
        table.play("restart").await;
        until("it is done", async || {
            count(&table.database(), "erasures").await == 0
        })
        .await;
        until("nothing is left", async || traces(&table).is_empty()).await;
    }
}

#[tokio::test]
async fn a_long_past_is_erased_in_slices_and_downloaded_in_part() {
    let mut table = Table::playing("Zuleica: /ataque azul 9\nBia: /ataque azul 9").await;
    let copies =
        "WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < 10100)
        INSERT INTO exchanges
        SELECT n, channel_id, seq, combat_id, fighter_id, by_user, against_user, open, undefended,
            changed_at, json_set(doc, '$.v4.exchange.id', n)
        FROM more, exchanges WHERE seq = 1";
    execute(&mut connect(&table.database()).await, copies).await;

    let reply = table.say("Zuleica: /privacidade\nZuleica: [Baixar]").await;
    let data: Value = serde_json::from_slice(&reply.messages[0].files[0].bytes).unwrap();
    assert_eq!(data["exchanges"].as_array().unwrap().len(), 10_000);

    table.play("Zuleica: [Apagar]\nZuleica: [Confirmar]").await;
    assert_eq!(count(&table.database(), "exchanges").await, 1);
    assert!(
        table
            .client()
            .metric("curinga_writer_batches_total")
            .await
            .unwrap()
            > 50.0
    );
}

#[tokio::test]
async fn a_sheet_that_the_first_release_tied_to_a_stranger_stays_closed() {
    let mut table = Table::playing(
        "Ana: /ficha d8 Lira 617 3 2 4\nAna: /ficha ataque Lira Segredo azul 5
        Eva: /iniciativa Lobo\nEva: /combate adicionar Lira jogador:Ana",
    )
    .await;
    let tie = format!(
        "UPDATE combats SET doc = json_set(doc, '$.v4.fighters[1].sheet', json_object('user', {}, 'name', 'Lira', 'unconfirmed', json('true')))",
        user_id("Ana")
    );
    execute(&mut connect(&table.database()).await, &tie).await;
    table
        .play("Eva: /ataque Segredo atacante:Lira\n> private\nEva: /combate adicionar Lira jogador:Ana\n>! 617")
        .await;
}
