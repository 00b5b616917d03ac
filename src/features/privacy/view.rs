//! `/privacidade`.

use crate::{
    features::privacy::Control,
    table::UserId,
    ui::{Button, Card, File, Message, Style, text::BRAND},
};

const POLICY: &str = "\
Guardo o seu ID do Discord, o nome com que você aparece e o que você joga comigo. Não leio as mensagens do canal.

Quem você chama para mestrar junto põe em jogo as suas fichas e os seus encontros, pelo nome, só naquele canal. Quem recebe um personagem seu pode ler e copiar a ficha dele.

**Por quanto tempo**
- Fichas: até você apagar
- Encontros: 2 anos após o último uso
- Ataques, rolagens secretas, perguntas, rascunhos e o que foi apagado ou desfeito: 30 dias
- Combates e seu histórico: 180 dias após a última mudança
- Regras da mesa, equipe, itens, contagem de dados e a hora da sua última ação: 1 ano após o último uso
- IDs de interação: 1 dia
- Canais de um servidor que me removeu: 30 dias";

const WARNING: &str = "\
Isto vale para todos os servidores e **não tem volta**:
- apaga suas fichas, seus encontros, seus ataques e suas rolagens;
- tira seus personagens dos combates e das equipes;
- encerra os combates em que você é o mestre;
- tira do histórico o seu nome e os nomes que você inventou;
- limpa os passos de `/desfazer` em que você aparece.

Um personagem que você passou a outra pessoa fica com ela, com o nome e os ataques que tem, e um item que você deu também. As mensagens já enviadas continuam no Discord. Para desistir, é só fechar esta.";

fn card(title: &str, text: &str) -> Message {
    Message::private(Card::new(
        title,
        BRAND,
        text.lines().map(String::from).collect(),
    ))
}

fn download(user: UserId) -> Button {
    Button::new("Baixar meus dados", Style::Primary, Control::Download(user))
}

pub fn policy(user: UserId) -> Message {
    card("🔒 Privacidade", POLICY).buttons([
        download(user),
        Button::new("Apagar meus dados", Style::Danger, Control::Erase(user)),
    ])
}

pub fn warning(user: UserId) -> Message {
    card("Apagar os seus dados?", WARNING).buttons([
        download(user),
        Button::new("Confirmar", Style::Danger, Control::Confirm(user)),
    ])
}

pub fn data(bytes: Vec<u8>) -> Message {
    Message {
        file: Some(File {
            name: "meus-dados.json",
            bytes,
            alt_text: None,
        }),
        ..Message::note("Aqui está o que guardo sobre você.")
    }
}

pub fn erased() -> Message {
    card(
        "Dados apagados",
        "Pronto. Se voltar a jogar, começamos do zero.",
    )
}
