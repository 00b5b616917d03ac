//! Why a request was turned down, with an example where one helps.

use super::{abilities, mistakes};
use crate::{
    app::{Refusal, Shared, Usage},
    name::{Name, NoMatch, Why},
    notation::Mistake,
    resolver::{Game, Illegal},
    table,
    table::{CombatStamp, Stale},
    ui::{
        Button, Message, Style,
        text::{bold, names, quote},
    },
    view::{
        buttons, fighters, games,
        games::{Explanation, wording},
    },
};

pub fn refusal(refusal: &Refusal) -> Message {
    in_command(refusal, None)
}

fn in_command(refusal: &Refusal, usage: Option<Usage>) -> Message {
    match refusal {
        Refusal::During(usage, refusal) => in_command(refusal, Some(*usage)),
        Refusal::Note(note) => (**note).clone(),
        Refusal::Table(refusal) => at_table(refusal, usage),
        Refusal::Mistake(mistake) => note(mistakes::explain_in(usage, mistake)),
        Refusal::UnknownDeclaration(game, word) => note(mistakes::for_command(
            usage,
            mistakes::unknown_declaration(*game, word),
        )),
        Refusal::WhichSheet { attack, sheets } => plain(format!(
            "{} está nas fichas {}. De qual?",
            bold(attack),
            names(sheets, "e")
        )),
        Refusal::NoSheet(no_match) => plain(not_found(
            no_match,
            "entre as suas fichas",
            "Crie uma com `/ficha d8` ou `/ficha dragoes`.",
        )),
        Refusal::NotReady(no_match) => plain(not_found(no_match, "no bestiário", "")),
        Refusal::NoAttack(no_match) => plain(not_found(
            no_match,
            "entre os ataques e as técnicas",
            "Salve um com `/ficha ataque`.",
        )),
        Refusal::NoTechnique(no_match) => plain(not_found(
            no_match,
            "entre as técnicas",
            "Salve uma com `/ficha tecnica`.",
        )),
        Refusal::NoEncounter(no_match) => plain(not_found(
            no_match,
            "entre os seus encontros",
            "Guarde um com `/encontro salvar`.",
        )),
        Refusal::Flawed(mistake, abilities) => flawed(mistake, abilities),
        Refusal::WhoIsTested(fighters) => {
            plain(format!("Quem faz o teste: {}?", names(fighters, "ou")))
        }
        Refusal::Unreadable(name) => plain(format!(
            "Não consigo ler {} nessa ficha. Corrija em `/ficha editar`.",
            bold(name)
        )),
        Refusal::IsAnAttack(name) => plain(format!(
            "{} é um ataque. Ele sai com `/ataque`.",
            bold(name)
        )),
        Refusal::WhichUser(fighters) => plain(format!("Quem faz isso: {}?", names(fighters, "ou"))),
        Refusal::EncounterLostSheet { encounter, sheet } => plain(format!(
            "O encontro {} usa a ficha {}, que foi apagada. Crie-a de novo, ou salve o encontro \
             sem ela.",
            bold(encounter),
            bold(sheet)
        )),
    }
}

pub fn name_in_use(name: &Name) -> Message {
    plain(format!(
        "Você já criou outro {} depois de apagar este. Apague o novo para restaurar o antigo.",
        bold(name)
    ))
}

fn at_table(refusal: &table::Refusal, usage: Option<Usage>) -> Message {
    use table::Refusal;

    match refusal {
        Refusal::Name(bad) => note(mistakes::explain(&Mistake::Name(bad.clone()))),
        Refusal::Over(limit) => plain(mistakes::limit(*limit)),
        Refusal::Illegal(illegal @ Illegal::WrongGame(_)) => note(games::explain(illegal)),
        Refusal::Illegal(illegal) => note(mistakes::for_command(usage, games::explain(illegal))),
        Refusal::Stale(stale) => overtaken(*stale),
        Refusal::FighterLeft => {
            plain("Esse personagem já saiu. `/iniciativa` mostra como a mesa está.")
        }
        Refusal::Gone | Refusal::Bug(_) => plain(
            "Isso não existe mais aqui. `/iniciativa` e `/historico` mostram como a mesa está.",
        ),

        Refusal::GmOnly(gm) if fighters::is_called_gm(gm) => plain("Só o mestre pode fazer isso."),
        Refusal::GmOnly(gm) => plain(format!("Só o mestre, {}, pode fazer isso.", bold(gm))),
        Refusal::NotYours(name) => plain(format!(
            "Isso cabe a quem joga com {}. Num combate, o mestre também pode.",
            bold(name)
        )),
        Refusal::NotYourTurn(name) => plain(format!(
            "É a vez de {}. Só quem joga com esse personagem, ou o mestre, passa a vez.",
            bold(name)
        )),
        Refusal::NoFighterOfYours => with_example(
            "Você não tem personagem aqui. Toque em **Entrar** no painel.",
            "/combate entrar",
        ),
        Refusal::EmptySeat => {
            plain("Você não está na equipe, e ela ainda não tem mestre. Vai mestrar ou jogar?")
                .buttons([
                    buttons::seat_button(),
                    Button::new("Entrar", Style::Plain, Shared::Join(CombatStamp::PARTY)),
                ])
        }
        Refusal::BotPlayer => plain("Um bot não joga. Escolha uma pessoa."),
        Refusal::Secret(name) => plain(format!(
            "Os números de {} são ocultos. Só o mestre vê essas contas.",
            bold(name)
        )),

        Refusal::NoCombat => with_example(
            "Não há combate neste canal. Quem for mestrar abre um.",
            opening(Game::default()),
        ),
        Refusal::NotStarted => {
            plain("O combate ainda não começou. O mestre toca em **Rolar iniciativa**.")
        }
        Refusal::NobodyToStart => {
            plain("Ainda não há ninguém de pé no combate. Use **Entrar** ou **Adicionar**.")
        }
        Refusal::NoFighter(no_match) => plain(not_found(no_match, "aqui", "Ninguém entrou ainda.")),
        Refusal::Defeated(name) => plain(format!(
            "{} já caiu. Só `/cura` ou `/desfazer` o põe de pé.",
            bold(name)
        )),
        Refusal::AlreadyIn(name) => with_example(
            format!(
                "Você já está no combate, com {}. Para pôr mais um personagem, dê o nome dele.",
                bold(name)
            ),
            "/combate entrar Familiar",
        ),
        Refusal::GameFixed(game) => plain(format!(
            "Já há personagens com números de {}. Para trocar o sistema, encerre este combate.",
            wording(*game).name
        )),
        Refusal::SheetOfOtherGame(name, game) => plain(format!(
            "A ficha {} é de {}, o outro sistema. Use outro nome, ou apague-a com `/ficha apagar`.",
            bold(name),
            wording(*game).name
        )),
        Refusal::MissingNumbers(name, game) => {
            let game = wording(*game);
            with_example((game.missing_numbers)(&bold(name)), game.list_example)
        }
        Refusal::NothingToAdjust(name) => with_example(
            format!("Diga entre parênteses o que muda em {}.", bold(name)),
            "/combate ajustar Goblin 2 (vigor 5)",
        ),
        Refusal::NothingToChange(name) => with_example(
            format!(
                "Um sinal muda um número, e {} ainda não tem esse. Diga o valor, sem sinal.",
                bold(name)
            ),
            "/combate ajustar Goblin 2 (vigor 5)",
        ),
        Refusal::NoReserve => with_example(
            "PD e Armadura só existem em Dragões. No d8, deixe a reserva em branco.",
            "/dano alvo:Goblin quantidade:2",
        ),
        Refusal::NoCondition(no_match) => plain(not_found(
            no_match,
            "entre as condições do alvo",
            "Ele não tem nenhuma.",
        )),
        Refusal::NothingToUndo => plain("Não há nada para desfazer."),

        Refusal::NeedsCombat(game) => with_example(
            format!(
                "Ataques e defesas de {} precisam de um combate com números.",
                wording(*game).name
            ),
            opening(*game),
        ),
        Refusal::WhichAttacker(own) => plain(format!("Quem ataca: {}?", names(own, "ou"))),
        Refusal::WhichDefender(own) => plain(format!(
            "O ataque ainda não tem alvo. Quem se defende: {}?",
            names(own, "ou")
        )),
        Refusal::WhichTarget(game, targets) => {
            let cause = if targets.is_empty() {
                "Não há ninguém de pé para atacar.".into()
            } else {
                format!("Quem é o alvo: {}?", names(targets, "ou"))
            };
            with_example(cause, wording(*game).command_example)
        }
        Refusal::SelfTarget(name) => plain(format!(
            "Quem ataca agora é {}, que não pode ser o próprio alvo. Para outro atacar, use a \
             opção `atacante`.",
            bold(name)
        )),
        Refusal::OutOfAction(name) => plain(format!(
            "{} está fora de ação até o fim da rodada.",
            bold(name)
        )),
        Refusal::NameTaken(name) => plain(format!("Já há um personagem chamado {}.", bold(name))),
        Refusal::MustChoose(side) => plain(format!(
            "Falta escolher quem age pelo lado de {}: é só tocar no personagem, no painel.",
            bold(side)
        )),
        Refusal::WhoseDefence(targets) => {
            plain(format!("A defesa de quem: {}?", names(targets, "ou")))
        }
        Refusal::Unaffordable(fighter, why) => plain(abilities::unaffordable(fighter, why)),
        Refusal::WrongUse(technique) => plain(abilities::wrong_use(technique)),
        Refusal::UnknownTechnique(name) => {
            plain(format!("Esse personagem não tem a técnica {}.", bold(name)))
        }
        Refusal::UselessTechnique(name) => plain(format!(
            "{} não vale contra este ataque, ou já foi usada nele.",
            bold(name)
        )),
        Refusal::OutOfReach(most) => plain(format!(
            "Isso alcança {}, no máximo.",
            crate::ui::text::count(*most, "alvo", "alvos")
        )),
        Refusal::NothingToRedo => plain("Não dá mais para refazer: algo mudou desde então."),
        Refusal::HeroOf(hero, player) => with_example(
            format!(
                "{} já é da equipe, e quem joga é {}. Para trocar de mãos, há `/combate passar`. Para outro personagem, use outro nome.",
                bold(hero),
                bold(player)
            ),
            "/combate entrar Nara",
        ),
        Refusal::AlreadyInParty(name) => with_example(
            format!(
                "{} já está na equipe. Para mudar os números, use `/combate ajustar`.",
                bold(name)
            ),
            "/equipe",
        ),
        Refusal::CannotAmbush => with_example(
            "Só fica de tocaia um personagem do mestre, ao entrar num combate.",
            "/iniciativa Lobo (vigor 3, defesa 2, tocaia)",
        ),
        Refusal::NearItem(near) => plain(format!(
            "Ninguém tem {} ainda. É {}, ou um item novo?",
            quote(&near.typed),
            names(&near.candidates, "ou")
        )),
        Refusal::NotAnItem(name) => with_example(
            format!(
                "{} não é um item, então não passa de mão em mão.",
                bold(name)
            ),
            "/usar dá 1 poção para Torvo",
        ),
        Refusal::GiftToSelf => {
            with_example("Falta dizer quem recebe.", "/usar dá 1 poção para Torvo")
        }
        Refusal::NoChange => plain("Isso não mudaria nada agora, então nada foi pago."),
        Refusal::NoParty => with_example(
            "Este canal ainda não tem equipe. Cada jogador entra nela com um toque.",
            "/equipe",
        ),
        Refusal::NotInParty => plain("Só o mestre e quem está na equipe podem trazê-la."),
        Refusal::RestInFight => {
            plain("Não dá para descansar no meio da luta. Encerre o combate antes.")
        }
        Refusal::FightIsOver => {
            plain("Um lado já caiu. Isso é uma nova luta, ou são reforços para esta?")
        }
        Refusal::CannotDelay(name) => plain(format!(
            "{} só adia uma vez por rodada, e antes de atacar.",
            bold(name)
        )),
        Refusal::PartyIsFighting => {
            plain("A equipe está num combate aberto, em outro canal. Encerre-o antes de trazê-la.")
        }
        Refusal::PartyIsHere => {
            plain("Este canal já tem uma equipe. `/equipe` mostra quem está nela.")
        }
        Refusal::NotADuel(gm) => plain(format!(
            "Há um combate aberto aqui, com {} de mestre. Um duelo só começa depois dele.",
            bold(gm)
        )),
        Refusal::NoGmInDuel => plain(
            "Esta luta não tem mestre. Cada um põe os seus personagens com `/combate entrar`.",
        ),
        Refusal::NotInDuels => plain(
            "Sem mestre, nada é oculto, e o lado não se escolhe. Tire `oculto`, `grupo` e `aliado`.",
        ),
        Refusal::CombatIsOpen => plain(
            "Já há um combate aberto aqui. `/iniciativa` mostra o painel, e `/combate encerrar` o termina.",
        ),
        Refusal::NoOpponent => {
            plain("Falta um adversário. Ele entra com `/duelo`, ou tocando em **Entrar**.")
        }
        Refusal::CannotSimulate {
            game,
            without_numbers,
            without_attacks,
        } => with_example(
            abilities::cannot_simulate(*game, without_numbers, without_attacks),
            wording(*game).whole_example,
        ),
        Refusal::NobodyToFight => plain(
            "Para simular, preciso de dois lados de pé. Os heróis vêm do combate, da equipe ou de \
             quem a lista marca como `aliado`.",
        ),
        Refusal::OutOfTime => plain("Essa luta é grande demais para eu calcular a tempo."),
        Refusal::TargetFirst => {
            plain("Esse ataque ainda não tem alvo. Quem atacou escolhe no menu **Alvo**.")
        }
        Refusal::NothingToModify => with_example(
            "Você não tem uma jogada de d8 recente neste canal. Só quem ataca, quem defende e o \
             mestre modificam dados.",
            "/modificar lado:ataque de:3 para:8",
        ),
        Refusal::Sealed => plain(
            "Esse resultado não muda mais: já aconteceu outra coisa no canal. Num combate, o \
             mestre pode usar `/desfazer`.",
        ),
    }
}

fn opening(game: Game) -> String {
    format!("/iniciativa {}", wording(game).list_example)
}

fn note(Explanation { cause, example }: Explanation) -> Message {
    if example.is_empty() {
        return Message::note(format!("⚠️ {cause}"));
    }
    Message::note(format!("⚠️ {cause}\nExemplo: `{example}`"))
}

pub fn plain(cause: impl Into<String>) -> Message {
    with_example(cause, "")
}

pub fn with_example(cause: impl Into<String>, example: impl Into<String>) -> Message {
    note(Explanation::new(cause, example))
}

/// The answer to a click may have been lost, so the note offers what it would have shown.
fn overtaken(stale: Stale) -> Message {
    let (text, show) = match stale {
        Stale::Card(id) => (
            "Esse passo do ataque já foi feito.",
            Some(("Mostrar o ataque", Shared::Show(id))),
        ),
        Stale::Panel => (
            "Esse botão é de um painel antigo: o combate já andou.",
            Some(("Mostrar o painel", Shared::ShowPanel)),
        ),
        Stale::Cancelled => ("Esse ataque foi cancelado.", None),
        Stale::Void => (
            "Esse ataque foi anulado: alguém caiu ou saiu, o mestre o desfez, havia ataques \
             demais em aberto ou o combate acabou.",
            None,
        ),
        Stale::Used => ("Esse botão já foi usado ou expirou.", None),
    };
    Message::note(format!("⚠️ {text}"))
        .buttons(show.map(|(label, control)| Button::new(label, Style::Plain, control)))
}

fn not_found(no_match: &NoMatch, missing: &str, none: &str) -> String {
    let typed = quote(&no_match.typed);
    let candidates = &no_match.candidates;
    match no_match.why {
        Why::Ambiguous => format!("{typed} pode ser {}. Qual?", names(candidates, "ou")),
        Why::Misspelt => format!(
            "Não achei {typed} {missing}. Quis dizer {}?",
            names(candidates, "ou")
        ),
        Why::Unknown if candidates.is_empty() => format!("Não achei {typed} {missing}. {none}"),
        Why::Unknown => format!(
            "Não achei {typed} {missing}. Há {}.",
            names(candidates, "e")
        ),
    }
}

fn flawed(mistake: &Mistake, abilities: &[Name]) -> Message {
    let mut cause = mistakes::explain(mistake).cause;
    if let Mistake::MissingAbility(name) = mistake {
        let near = NoMatch::missing(name.as_str(), abilities.to_vec());
        if near.why == Why::Misspelt {
            cause += &format!(" Quis dizer {}?", names(&near.candidates, "ou"));
        }
    }
    plain(format!("{cause} Nada mudou na ficha."))
}
