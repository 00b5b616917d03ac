//! Each limit takes its last legal value, and refuses the next by stating itself.

use crate::support::Table;

async fn edge(table: &mut Table, limit: usize, line: impl Fn(usize) -> String) {
    let over = table.say(&line(limit + 1)).await;
    assert!(
        over.holds("private") && over.holds("⚠️") && over.holds(&limit.to_string()),
        "{}",
        over.text()
    );
    let within = table.say(&line(limit)).await;
    assert!(
        !within.holds("⚠️") && !within.holds("😵"),
        "{}: {}",
        line(limit),
        within.text()
    );
}

#[tokio::test]
async fn of_declarations_and_rolls() {
    let table = &mut Table::start().await;
    edge(table, 20, |n| format!("/ataque azul {n}")).await;
    edge(table, 20, |n| format!("/defesa {n}")).await;
    edge(table, 20, |n| format!("/chances ataque:{n} defesa:{n}")).await;
    edge(table, 10, |n| {
        format!("/ataque azul 5{}", ", 7: Choque".repeat(n))
    })
    .await;
    edge(table, 300, |n| {
        format!("/ataque azul 5, 7: \"{}\"", "é".repeat(n - 13))
    })
    .await;
    edge(table, 9999, |n| {
        format!("/ataque azul 5, 7: +{n} ferimentos")
    })
    .await;
    edge(table, 200, |n| format!("/rolar {n}d1000")).await;
    edge(table, 1000, |n| format!("/rolar d{n}")).await;
    edge(table, 20, |n| format!("/rolar {n}#10d1000")).await;
    edge(table, 20, |n| {
        format!("/rolar {}d6{}", "(".repeat(n), ")".repeat(n))
    })
    .await;
    table.play("/rolar 1000*1000*1000*1000*1000\n> public\n/rolar 1000*1000*1000*1000*1001\n> private\n> 10¹⁵").await;
}

#[tokio::test]
async fn of_combats() {
    let table = &mut Table::playing("Mestre: /iniciativa").await;
    edge(table, 32, |n| {
        format!("Mestre: /iniciativa {}", "ã".repeat(n))
    })
    .await;
    edge(table, 2000, |n| {
        format!("Mestre: /iniciativa A,{}B", " ".repeat(n - 3))
    })
    .await;
    edge(table, 9999, |n| {
        format!("Mestre: /combate ajustar B (vigor {n})")
    })
    .await;
    edge(table, 9999, |n| format!("Mestre: /dano B {n}")).await;
    edge(table, 5, |n| format!("Ana: /combate entrar Fada x{n}")).await;
    edge(table, 40, |n| {
        format!("Mestre: /iniciativa Rato x{}", n - 8)
    })
    .await;
    for letter in 'a'..='h' {
        table
            .play(&format!(
                "Ana: /condicao aplicar B Marca {letter}\n> public"
            ))
            .await;
    }
    table
        .play("Ana: /condicao aplicar B Nona\n> private\n> 8 condições")
        .await;
}

#[tokio::test]
async fn of_sheets_and_imports() {
    let table = &mut Table::start().await;
    let folder = table.folder.path().to_owned();
    let import = |rows: String| {
        std::fs::write(
            folder.join("f.csv"),
            format!("nome;vigor;fisica;energia;mistica;ataque;jogada\n{rows}"),
        )
        .unwrap();
        "Ana: /ficha importar f.csv".to_owned()
    };
    let attacks = |sheet: usize, n: usize| {
        (0..n)
            .map(|attack| format!("F{sheet};1;1;1;1;Golpe {attack};azul 1\n"))
            .collect::<String>()
    };
    for (limit, rows) in [
        (25, &(|n| attacks(0, n)) as &dyn Fn(usize) -> String),
        (200, &|n| (0..n).map(|sheet| attacks(sheet, 1)).collect()),
    ] {
        table
            .play(&format!(
                "{}\n> private\n> {limit}\n> nada",
                import(rows(limit + 1))
            ))
            .await;
        table
            .play(&format!("{}\n>! nada", import(rows(limit))))
            .await;
    }
    table.play("Ana: /ficha ataque F0 Outro azul 2\n> 25 ataques\nAna: /ficha d8 Nova 1 1 1 1\n> 200 fichas").await;
    table
        .play("Ana: /ficha ver\n> F0\nAna: /ficha ver F0\n> Golpe 24\nAna: /iniciativa\nAna: [Entrar]\n> button Ficha")
        .await;

    table.dice_uploaded().await;
    let requests = table.client().discord.state().requests;
    table
        .play(&format!(
            "{}\n> private\n> 2 MiB",
            import(" ".repeat(2 << 20))
        ))
        .await;
    assert_eq!(
        table.client().discord.state().requests,
        requests + 1,
        "it was downloaded"
    );
}

#[tokio::test]
async fn a_bot_is_given_no_part() {
    let table = &mut Table::playing("Mestre: /iniciativa Orc").await;
    for command in [
        "mestre Curinga",
        "passar Orc Curinga",
        "adicionar Lobo jogador:Curinga",
    ] {
        table
            .play(&format!("/combate {command}\n> private\n> Um bot não joga"))
            .await;
    }
}
