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

#[tokio::test]
async fn the_oldest_of_too_many_open_attacks_is_voided_and_the_card_says_so() {
    let mut table = Table::playing(
        "Mestre: /iniciativa Lobo\nAna: [Entrar]\nMestre: /ataque azul 20\nMestre: hold [Cancelar]",
    )
    .await;
    table
        .play(&"Mestre: /ataque azul 20\n>! anulado\n".repeat(49))
        .await;
    table
        .play("Mestre: /ataque azul 20\n> o mais antigo foi anulado\nMestre: again\n> anulado")
        .await;
    assert_eq!(
        crate::support::count(&table.database(), "exchanges WHERE open").await,
        50
    );
}

/// Each free text of each command, in turn.
#[tokio::test]
async fn a_text_that_is_far_too_long_never_reaches_the_writer() {
    let mut table = Table::start().await;
    let mut commands: Vec<_> = table
        .client()
        .discord
        .state()
        .commands
        .iter()
        .map(|node| (String::new(), node.clone()))
        .collect();
    let mut tried = 0;
    while let Some((path, node)) = commands.pop() {
        let path = format!("{path}{} ", node["name"].as_str().unwrap());
        let options = node["options"].as_array().cloned().unwrap_or_default();
        commands.extend(
            options
                .iter()
                .filter(|one| one["type"] == 1)
                .map(|one| (path.clone(), one.clone())),
        );
        for long in options.iter().filter(|one| one["type"] == 3) {
            let given = options
                .iter()
                .filter(|&one| one == long || one["required"] == true)
                .map(|one| {
                    let value = match one["choices"][0]["name"].as_str() {
                        _ if one == long => "a".repeat(6000),
                        choice => choice.unwrap_or("1").into(),
                    };
                    format!("{}:{value}", one["name"].as_str().unwrap())
                });
            let before = table
                .client()
                .metric("curinga_writer_actions_total")
                .await
                .unwrap();
            table
                .play(&format!(
                    "Ana: /{path}{}\n> O limite é de",
                    given.collect::<Vec<_>>().join(" ")
                ))
                .await;
            assert_eq!(
                table
                    .client()
                    .metric("curinga_writer_actions_total")
                    .await
                    .unwrap(),
                before,
                "{path}"
            );
            tried += 1;
        }
    }
    assert!(tried > 25, "{tried}");
}

#[tokio::test]
async fn a_card_with_many_marks_is_split_and_keeps_its_end() {
    let mut table = Table::start().await;
    table.dice_uploaded().await;
    table
        .play(&format!(
            "Ana: /rolar 200d20\n> Total\nAna: /rolar 20#10d6\nAna: /rolar d6 {}\n> Total",
            "☀".repeat(290)
        ))
        .await;
    table
        .play(&format!("Ana: /iniciativa {} x40", "☀".repeat(28)))
        .await;
    for letter in "abcdefgh".chars() {
        table
            .play(&format!(
                "Ana: /condicao aplicar Inimigos {letter}{}",
                "☀".repeat(31)
            ))
            .await;
    }
    table.play("Ana: /iniciativa\n> 40.\nAna: [Detalhes]").await;
}
