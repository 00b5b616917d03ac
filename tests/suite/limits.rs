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
    // Discord's client stops this one, but the bot does not count on it.
    table
        .play("/modificar ataque 3 para:9\n> private\n> /modificar lado:ataque de:3 para:8")
        .await;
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
async fn of_abilities_duels_and_encounters() {
    let table = &mut Table::start().await;
    let list =
        |n: usize, item: fn(usize) -> String| (1..=n).map(item).collect::<Vec<_>>().join(", ");
    edge(table, 4, |n| {
        let resources = list(n, |at| format!("recurso {} 3", "z".repeat(at)));
        format!("/ficha d8 Lobo 3 1 1 1 recursos:{resources}")
    })
    .await;
    for n in 1..15 {
        table
            .play(&format!("/ficha tecnica Lobo Dom{n} cura 1\n>! ⚠️"))
            .await;
    }
    table.play("/ficha tecnica Lobo Último cura 1\n>! ⚠️\n/ficha tecnica Lobo Demais cura 1\n> ⚠️\n> 15").await;
    for n in 1..=100 {
        table
            .play(&format!("/encontro salvar Sala{n} Rato\n>! ⚠️"))
            .await;
    }
    table
        .play("/encontro salvar Demais Rato\n> ⚠️\n> 100\n/encontro ver\n> Sala1")
        .await;
    edge(table, 10, |n| format!("/duelo Rato x{n}")).await;

    table.play("channel 2").await;
    edge(table, 5, |n| {
        let attacks = list(n, |at| format!("ataque Golpe{at}: azul 3"));
        format!("/iniciativa Orc (vigor 9, defesa 1, {attacks})")
    })
    .await;
    table
        .play("/combate adicionar Rato x11 (vigor 9, defesa 1)")
        .await;
    edge(table, 10, |n| {
        let targets = list(n, |at| format!("Rato {at}"));
        format!("/ataque jogada:azul 2 alvo:{targets} atacante:Orc")
    })
    .await;
}

/// Ten players' fighters, each with four resources and eight conditions of five modifiers, and all
/// names as long as they may be. The local table refuses whatever Discord would.
async fn play_the_largest_case(numbers: &str, modifiers: &str, attack: &str, defend: &str) {
    let long = |word: &str| format!("{word}{}", "_*".repeat(16).split_at(32 - word.len()).0);
    let resources = ["Alfa", "Beta", "Gama", "Delta"]
        .map(|name| format!("recurso {name}{} 9999", "w".repeat(11)))
        .join(", ");
    let players: Vec<String> = ('A'..='J').map(|letter| format!("Jog{letter}")).collect();
    // Any face but 6, with which a manoeuvre always misses.
    let mut table = Table::with_dice(&[1, 2, 3, 4, 5, 7, 8].repeat(100)).await;
    table.dice_uploaded().await;

    let mut script = vec![format!(
        "Mestre: /iniciativa {} ({numbers}, {resources})",
        long("Chefe")
    )];
    for player in &players {
        script.push(format!(
            "{player}: /combate entrar {} ({numbers}, {resources})",
            long(player)
        ));
    }
    script.push("Mestre: [Rolar iniciativa]".into());
    for letter in 'a'..='h' {
        let condition = format!("{} ({modifiers}) 99 rodadas", letter.to_string().repeat(32));
        script.push(format!(
            "Mestre: /condicao aplicar alvo:Jogadores nome:{condition}"
        ));
    }
    script.push(format!(
        "Mestre: /ataque jogada:{attack} alvo:Jogadores atacante:Chefe"
    ));
    for line in script {
        table.play(&format!("{line}\n>! ⚠️\n>! 😵")).await;
    }

    let mut card = String::new();
    for player in &players {
        card = table.say(&format!("{player}: {defend}")).await.text();
    }
    assert!(!card.contains("Esperando"), "{card}");
    for player in &players {
        let has_health = |line: &str| line.contains(player.as_str()) && line.contains("/9999");
        assert!(card.lines().any(has_health), "{player} is not in {card}");
    }
    table
        .play(
            "Mestre: /iniciativa\n> JogJ\nMestre: [Detalhes]\n> Página 1 de\nMestre: /historico\n>! 😵
            Mestre: /combate encerrar\n> JogJ\nMestre: /equipe\n> JogJ",
        )
        .await;
}

#[tokio::test]
async fn the_largest_d8_attack_fits() {
    let modifiers = "ataque +1, defesa +1 contra azul, defesa -1, imune a Choque, cura 1 por turno";
    let attack = "azul 20, sem rerrolagem, sempre: +9 ferimentos e Veneno, cada 7: ganha 1 poder, se ferir: cura 1";
    play_the_largest_case(
        "vigor 9999, defesa 20",
        modifiers,
        attack,
        "/defesa 20, sem rerrolagem",
    )
    .await;
}

#[tokio::test]
async fn the_largest_dragoes_attack_fits() {
    let numbers = "habilidade 5, força 99, armadura 9, pv 9999, pd 9999";
    let modifiers = "habilidade +1, força +1, armadura +1, reduz 1, cura 1 por turno";
    play_the_largest_case(
        numbers,
        modifiers,
        "simples, se ferir: cura 1",
        "[Defesa Simples]",
    )
    .await;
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
