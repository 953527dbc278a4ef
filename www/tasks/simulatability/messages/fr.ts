// French, model-translated. No native speaker has checked it.

import type { Translation } from "../../../messages/catalogue.js";
import type en from "./en.js";

export default {
  "steps.task": "Questions",
  "task.title": "Les questions",
  "instructions.start": "Commencer les questions",

  "facts.examples": "Vous étudierez {count} exemples.",
  "facts.examples.one": "Vous étudierez {count} exemple.",
  "facts.questions": "Vous répondrez à {count} questions, puis vous referez les deux étapes.",
  "facts.questions.one": "Vous répondrez à {count} question, puis vous referez les deux étapes.",
  "facts.reward": "Chaque bonne réponse rapporte {amount}.",
  "facts.scoreAtEnd": "Vous ne verrez vos gains qu’à la fin.",
  "facts.hidden":
    "Pour chaque cas, le modèle lit aussi {count} informations que vous ne voyez pas.",
  "facts.hidden.one": "Pour chaque cas, le modèle lit aussi une information que vous ne voyez pas.",
  "facts.keys":
    "Utilisez les boutons, ou appuyez sur {first} et {second} pour répondre et sur {next} pour continuer.",
  "facts.enterKey": "Entrée",

  "part.position": "Partie {part} sur {parts}",
  "part.begin": "Commencer",
  "example.title": "Étudiez les exemples",
  "example.first":
    "Chaque exemple présente un cas et la réponse du modèle. Essayez de comprendre comment il décide.",
  "example.again": "Voici de nouveau les mêmes exemples. Cherchez ce qui aurait pu vous échapper.",
  "example.explained":
    "Voici les mêmes exemples, cette fois avec une explication de chaque réponse.",
  "example.position": "Exemple {item} sur {items}",
  "example.next": "Suivant",
  "forward.title": "Prédisez la réponse du modèle",
  "forward.first":
    "Vous allez voir de nouveaux cas. Pour chacun, choisissez ce que dit le modèle, qu’il ait raison ou non.",
  "forward.again":
    "Voici de nouveau les mêmes cas. Choisissez ce que dit le modèle, selon vous à présent.",
  "forward.question": "Que dit le modèle ?",
  "counterfactual.title": "Prédisez-la après un changement",
  "counterfactual.first":
    "Vous allez voir un cas, la réponse du modèle et un changement. Choisissez ce que dit le modèle après le changement.",
  "counterfactual.again":
    "Voici de nouveau les mêmes changements. Choisissez ce que dit le modèle après chacun, selon vous à présent.",
  "counterfactual.explained":
    "Voici les mêmes changements, cette fois avec une explication de la réponse du modèle avant le changement.",
  "counterfactual.question": "Que dit le modèle après le changement ?",
  "question.position": "Question {item} sur {items}",

  "case.change": "{before} devient {after}",
  "case.model": "Le modèle dit",
  "case.modelBefore": "Avant le changement, le modèle dit",
  "case.truth": "La bonne réponse",

  "why.title": "Pourquoi il le dit",
  "why.toward": "{weight} vers {answer}",
  "why.others": "Toutes les autres informations",
  "why.start": "Point de départ",
  "why.bars":
    "Chaque barre pousse vers une réponse. Les barres sont une description simplifiée du modèle : leur somme peut donc différer de sa réponse.",
  "why.always":
    "Quelles que soient les informations, le modèle dit {answer} dans environ {share} des cas.",
  "why.rule":
    "Le modèle dit {answer} dans environ {share} des cas quand ces {count} conditions sont toutes remplies :",
  "why.rule.one":
    "Le modèle dit {answer} dans environ {share} des cas quand cette condition est remplie :",
  "why.hidden": "{count} conditions sur des informations que vous ne voyez pas",
  "why.hidden.one": "{count} condition sur une information que vous ne voyez pas",
} satisfies Translation<typeof en>;
