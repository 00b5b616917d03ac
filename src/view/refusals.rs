//! Private notes for when nothing happened: the user's mistakes, and our own troubles.

use super::{
    Button, Message, Style, mistakes, sheets,
    words::{self, bold, names, quote, when},
};
use crate::{
    app::{Control, Usage},
    name::NoMatch,
    notation::colour_word,
    resolver::{
        Game,
        d8::{Face, Side, Unmodifiable},
        formula::Undefined,
    },
    table::{Refusal, Stale},
};

/// Something that is not the user's doing, or not about what they typed.
#[derive(Debug, Clone, Copy)]
pub enum Trouble<'a> {
    /// With the reference that is also in the log.
    Fault(&'a str),
    Busy,
    TooFast(u32),
    /// A form cannot follow a deferred answer.
    TooSlowForForm,
    /// Fills a deferred private answer when the real one is public.
    Done,
}

pub fn trouble(trouble: Trouble<'_>) -> Message {
    Message::note(match trouble {
        Trouble::Fault(reference) => {
            format!(
                "😵 Desculpe, tive um problema. Tente de novo; se continuar, avise quem cuida do bot.\n-# Referência: `{reference}`"
            )
        }
        Trouble::Busy => "😵 Desculpe, estou sobrecarregado e nada mudou. Tente de novo em instantes.".into(),
        Trouble::TooFast(limit) => {
            format!("⚠️ Calma! O limite é de {} por minuto. Espere um pouco.", words::count(limit, "ação", "ações"))
        }
        Trouble::TooSlowForForm => "😵 Desculpe, demorei demais para abrir o formulário. Tente de novo.".into(),
        Trouble::Done => "Pronto.".into(),
    })
}

pub fn refusal(refusal: &Refusal, usage: Option<Usage>) -> Message {
    let (cause, example) = match refusal {
        Refusal::Stale(stale) => return overtaken(*stale),
        Refusal::Unreadable(why) => return sheets::unreadable(why),
        Refusal::Mistake(mistake) => mistakes::explain_in(usage, mistake),
        refusal => (cause(refusal), example(refusal)),
    };
    Message::note(format!("⚠️ {cause}{}", when(!example.is_empty(), &format!("\nExemplo: `{example}`"))))
}

/// The answer to a click may have been lost, so the note offers what it would have shown.
fn overtaken(stale: Stale) -> Message {
    let (text, show) = match stale {
        Stale::Card(id) => ("Esse passo do ataque já foi feito.", Some(("Mostrar o ataque", Control::Show(id)))),
        Stale::Panel => {
            ("Esse botão é de um painel antigo: o combate já andou.", Some(("Mostrar o painel", Control::ShowPanel)))
        }
        Stale::Cancelled => ("Esse ataque foi cancelado.", None),
        Stale::Void => ("Esse ataque foi anulado: alguém caiu ou saiu, o mestre o desfez ou o combate acabou.", None),
        Stale::Used => ("Esse botão já foi usado ou expirou.", None),
    };
    Message::note(format!("⚠️ {text}")).buttons(show.map(|(label, control)| Button::new(label, Style::Plain, control)))
}

fn not_found(no_match: &NoMatch, missing: &str, none: &str) -> String {
    let NoMatch { typed, ambiguous, candidates } = no_match;
    match (ambiguous, candidates.is_empty()) {
        (true, _) => format!("{} pode ser {}. Escreva mais do nome.", quote(typed), names(candidates, "ou")),
        (false, true) => format!("Não achei {} {missing}. {none}", quote(typed)),
        (false, false) => format!("Não achei {} {missing}. Há {}.", quote(typed), names(candidates, "e")),
    }
}

fn cause(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Mistake(_) | Refusal::Stale(_) | Refusal::Unreadable(_) | Refusal::Gone => {
            "Isso não existe mais aqui. `/iniciativa` e `/historico` mostram como a mesa está.".into()
        }
        Refusal::GmOnly(gm) => format!("Só o mestre deste combate, {}, pode fazer isso.", bold(gm)),
        Refusal::NotYours(name) => format!("Isso cabe a quem joga com {}. Num combate, o mestre também pode.", bold(name)),
        Refusal::NotYourTurn(name) => format!("É a vez de {}. Só quem joga com esse personagem, ou o mestre, passa a vez.", bold(name)),
        Refusal::NoFighterOfYours => "Você não tem personagem neste combate. Toque em **Entrar** no painel.".into(),
        Refusal::BotPlayer => "Um bot não joga. Escolha uma pessoa na opção `jogador`.".into(),
        Refusal::Secret(name) => format!("Os números de {} são ocultos. Só o mestre vê essas chances.", bold(name)),
        Refusal::NoCombat => "Não há combate neste canal. Quem for mestrar abre um.".into(),
        Refusal::NotStarted => "O combate ainda não começou. O mestre toca em **Rolar iniciativa**.".into(),
        Refusal::NobodyToStart => "Ainda não há ninguém de pé no combate. Use **Entrar** ou **Adicionar**.".into(),
        Refusal::NoFighter(no_match) => not_found(no_match, "neste combate", "Ninguém entrou ainda."),
        Refusal::Defeated(name) => format!("{} já caiu. Só `/cura` ou `/desfazer` o põe de pé.", bold(name)),
        Refusal::AlreadyIn(name) => format!("Você já está no combate, com {}. Para pôr mais um personagem, dê o nome dele.", bold(name)),
        Refusal::WrongGame(Game::D8) => "Este combate é de d8: vigor e defesa nos números, cor e dados nos ataques.".into(),
        Refusal::WrongGame(Game::Dragoes) => "Este combate é de Dragões: habilidade, força e pv nos números, simples ou manobra nos ataques.".into(),
        Refusal::GameFixed(game) => format!("Já há personagens com números de {}. Para trocar o sistema, encerre este combate.", words::game(*game)),
        Refusal::SheetOfOtherGame(name, game) => {
            format!("A ficha {} é de {}, o outro sistema. Use outro nome, ou apague-a com `/ficha apagar`.", bold(name), words::game(*game))
        }
        Refusal::MissingNumbers(name, Game::D8) => format!("Faltam defesas para {}: dê uma para tudo, ou as três.", bold(name)),
        Refusal::MissingNumbers(name, Game::Dragoes) => format!("Em Dragões, {} precisa de habilidade, força e pv.", bold(name)),
        Refusal::NothingToAdjust(name) => format!("Diga entre parênteses o que muda em {}.", bold(name)),
        Refusal::NoReserve => "PD e Armadura só existem em Dragões. No d8, deixe a reserva em branco.".into(),
        Refusal::NoCondition(no_match) => not_found(no_match, "entre as condições do alvo", "Ele não tem nenhuma."),
        Refusal::NothingToUndo => "Não há nada para desfazer neste combate.".into(),
        Refusal::NoHistory => "Ainda não aconteceu nada neste canal.".into(),
        Refusal::NeedsDragoesCombat => "Ataques e defesas de Dragões precisam de um combate com números.".into(),
        Refusal::UnknownPlay(word) => {
            format!("Não conheço {}. Em Dragões, o ataque é simples, manobra ou um ataque salvo; a defesa é simples ou nenhuma.", quote(word))
        }
        Refusal::WhichAttacker(own) => format!("Quem ataca: {}? Diga na opção `atacante`.", names(own, "ou")),
        Refusal::WhichDefender(own) => format!("O ataque ainda não tem alvo. Se for {}, use `/defesa` com a opção `personagem`.", names(own, "ou")),
        Refusal::WhichTarget(targets) if targets.is_empty() => "Não há ninguém de pé para atacar.".into(),
        Refusal::WhichTarget(targets) => format!("Quem é o alvo: {}?", names(targets, "ou")),
        Refusal::WhichSheet { attack, sheets } => {
            format!("{} está nas fichas {}. Diga qual na opção `atacante`.", bold(attack), names(sheets, "e"))
        }
        Refusal::SelfTarget(name) => format!("Quem ataca agora é {}, que não pode ser o próprio alvo. Para outro atacar, use a opção `atacante`.", bold(name)),
        Refusal::TargetFirst => "Esse ataque ainda não tem alvo. Quem atacou escolhe no menu **Alvo**.".into(),
        Refusal::WrongColour(colour) => format!("O ataque é **{}** ({}), e a defesa tem a mesma cor.", colour_word(*colour), words::kind(*colour)),
        Refusal::NothingToDefend(Game::D8) => "Nenhum ataque espera a sua defesa. Para uma jogada avulsa, diga a cor: vermelho, amarelo ou azul.".into(),
        Refusal::NothingToDefend(Game::Dragoes) => "Nenhum ataque espera a sua defesa.".into(),
        Refusal::NothingToModify => "Você não tem uma jogada de d8 recente neste canal. Só quem ataca, quem defende e o mestre modificam dados.".into(),
        Refusal::NotRolled(Side::Attack) => "A sua última jogada foi uma defesa avulsa, sem ataque.".into(),
        Refusal::NotRolled(Side::Defence) => "A defesa ainda não foi rolada.".into(),
        Refusal::Sealed => "Esse resultado não muda mais: já aconteceu outra coisa no canal. Num combate, o mestre pode usar `/desfazer`.".into(),
        Refusal::Unmodifiable(Unmodifiable::Failure) => "Um 1 é uma Falha: nada o modifica nem rerrola.".into(),
        Refusal::Unmodifiable(Unmodifiable::Unchanged(face)) => format!("O dado já mostra {face}. Sem a opção `para`, ele é rolado de novo."),
        Refusal::Unmodifiable(Unmodifiable::Absent { wanted, shown }) => {
            format!("Nenhum dado desse lado mostra {wanted}. Eles mostram {}.", words::list(shown.iter().map(Face::to_string), "e", 40))
        }
        Refusal::NoSheet(no_match) => not_found(no_match, "entre as suas fichas", "Crie uma com `/ficha d8` ou `/ficha dragoes`."),
        Refusal::NoAttack(no_match) => not_found(no_match, "entre os ataques salvos", "Salve um com `/ficha ataque`."),
        Refusal::AttackOfOtherGame(sheet, game) => format!("A ficha {} é de {}, e essa jogada não.", bold(sheet), words::game(*game)),
        Refusal::NameInUse(name) => format!("Você já criou outro {} depois de apagar este. Apague o novo para restaurar o antigo.", bold(name)),
        Refusal::DownloadFailed => "Não consegui baixar o arquivo a tempo, e nada foi salvo. Envie de novo.".into(),
        Refusal::Undefined(Undefined::DivisionByZero) => "Essa conta divide por zero.".into(),
        Refusal::Undefined(Undefined::Overflow) => "Essa conta passa do limite de ±10¹⁵.".into(),
    }
}

fn example(refusal: &Refusal) -> String {
    match refusal {
        Refusal::NoCombat => format!("/iniciativa {}", words::list_example(Game::D8)),
        Refusal::NeedsDragoesCombat => format!("/iniciativa {}", words::list_example(Game::Dragoes)),
        Refusal::MissingNumbers(_, game) => words::list_example(*game).into(),
        Refusal::AttackOfOtherGame(_, game) => words::attack_example(*game).into(),
        Refusal::WrongColour(colour) => format!("/defesa {} 3", colour_word(*colour)),
        Refusal::NoFighterOfYours => "/combate entrar".into(),
        Refusal::AlreadyIn(_) => "/combate entrar Familiar".into(),
        Refusal::WrongGame(Game::D8) | Refusal::NoHistory => "/ataque azul 5".into(),
        Refusal::WrongGame(Game::Dragoes) | Refusal::UnknownPlay(_) | Refusal::WhichTarget(_) => {
            "/ataque simples em Orc".into()
        }
        Refusal::NothingToAdjust(_) => "/combate ajustar Goblin 2 (vigor 5)".into(),
        Refusal::NothingToDefend(Game::D8) => "/defesa azul 3".into(),
        Refusal::NothingToModify | Refusal::Unmodifiable(_) => "/modificar ataque 3 para:8".into(),
        Refusal::NoReserve => "/dano Goblin 2".into(),
        Refusal::Undefined(_) => "/rolar 2d6+3".into(),
        _ => String::new(),
    }
}
