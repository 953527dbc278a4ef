// German, model-translated. No native speaker has checked it.

import type { Translation } from "../../../messages/catalogue.js";
import type en from "./en.js";

export default {
  "steps.task": "Fragen",
  "task.title": "Die Fragen",
  "instructions.start": "Mit den Fragen beginnen",

  "facts.examples": "Sie sehen sich {count} Beispiele an.",
  "facts.examples.one": "Sie sehen sich {count} Beispiel an.",
  "facts.questions": "Sie beantworten {count} Fragen und wiederholen danach beides.",
  "facts.questions.one": "Sie beantworten {count} Frage und wiederholen danach beides.",
  "facts.reward": "Jede richtige Antwort bringt {amount}.",
  "facts.scoreAtEnd": "Was Sie verdient haben, sehen Sie erst am Ende.",
  "facts.hidden": "Das Modell liest zu jedem Fall außerdem {count} Angaben, die Sie nicht sehen.",
  "facts.hidden.one": "Das Modell liest zu jedem Fall außerdem eine Angabe, die Sie nicht sehen.",
  "facts.keys":
    "Nutzen Sie die Schaltflächen, oder antworten Sie mit {first} und {second} und gehen Sie mit {next} weiter.",
  "facts.enterKey": "Eingabe",

  "part.position": "Teil {part} von {parts}",
  "part.begin": "Beginnen",
  "example.title": "Sehen Sie sich die Beispiele an",
  "example.first":
    "Jedes Beispiel zeigt einen Fall und die Antwort des Modells. Versuchen Sie herauszufinden, wie es entscheidet.",
  "example.again":
    "Hier sind dieselben Beispiele noch einmal. Achten Sie auf alles, was Ihnen entgangen ist.",
  "example.explained": "Hier sind dieselben Beispiele, jetzt mit einer Erklärung zu jeder Antwort.",
  "example.position": "Beispiel {item} von {items}",
  "example.next": "Weiter",
  "forward.title": "Sagen Sie das Modell voraus",
  "forward.first":
    "Sie sehen neue Fälle. Wählen Sie jeweils, was das Modell sagt, ob es nun stimmt oder nicht.",
  "forward.again":
    "Hier sind dieselben Fälle noch einmal. Wählen Sie, was das Modell Ihrer jetzigen Ansicht nach sagt.",
  "forward.question": "Was sagt das Modell?",
  "counterfactual.title": "Sagen Sie es nach einer Änderung voraus",
  "counterfactual.first":
    "Sie sehen einen Fall, die Antwort des Modells und eine Änderung. Wählen Sie, was das Modell nach der Änderung sagt.",
  "counterfactual.again":
    "Hier sind dieselben Änderungen noch einmal. Wählen Sie, was das Modell Ihrer jetzigen Ansicht nach jeweils danach sagt.",
  "counterfactual.explained":
    "Hier sind dieselben Änderungen, jetzt mit einer Erklärung zur Antwort des Modells vor der Änderung.",
  "counterfactual.question": "Was sagt das Modell nach der Änderung?",
  "question.position": "Frage {item} von {items}",

  "case.change": "{before} wird zu {after}",
  "case.model": "Das Modell sagt",
  "case.modelBefore": "Vor der Änderung sagt das Modell",
  "case.truth": "Die richtige Antwort",

  "why.title": "Warum es das sagt",
  "why.toward": "{weight} in Richtung {answer}",
  "why.others": "Alle anderen Angaben",
  "why.start": "Ausgangswert",
  "why.bars":
    "Jeder Balken spricht für eine der Antworten. Die Balken stellen das Modell vereinfacht dar, daher kann ihre Summe von seiner Antwort abweichen.",
  "why.always": "Unabhängig von den Angaben sagt das Modell in etwa {share} der Fälle {answer}.",
  "why.rule":
    "Das Modell sagt in etwa {share} der Fälle {answer}, wenn diese {count} Bedingungen alle gelten:",
  "why.rule.one": "Das Modell sagt in etwa {share} der Fälle {answer}, wenn dies gilt:",
  "why.hidden": "{count} Bedingungen zu Angaben, die Sie nicht sehen",
  "why.hidden.one": "{count} Bedingung zu einer Angabe, die Sie nicht sehen",
} satisfies Translation<typeof en>;
