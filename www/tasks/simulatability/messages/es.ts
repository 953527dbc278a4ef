// Spanish, model-translated. No native speaker has checked it.

import type { Translation } from "../../../messages/catalogue.js";
import type en from "./en.js";

export default {
  "steps.task": "Preguntas",
  "task.title": "Las preguntas",
  "instructions.start": "Empezar las preguntas",

  "facts.examples": "Estudiará {count} ejemplos.",
  "facts.examples.one": "Estudiará {count} ejemplo.",
  "facts.questions": "Responderá a {count} preguntas y después repetirá ambas cosas.",
  "facts.questions.one": "Responderá a {count} pregunta y después repetirá ambas cosas.",
  "facts.reward": "Cada respuesta correcta vale {amount}.",
  "facts.scoreAtEnd": "Solo verá lo que ha ganado al final.",
  "facts.hidden": "El modelo también lee {count} datos de cada caso que usted no ve.",
  "facts.hidden.one": "El modelo también lee un dato de cada caso que usted no ve.",
  "facts.keys":
    "Use los botones, o pulse {first} y {second} para responder e {next} para continuar.",
  "facts.enterKey": "Intro",

  "part.position": "Parte {part} de {parts}",
  "part.begin": "Empezar",
  "example.title": "Estudie los ejemplos",
  "example.first":
    "Cada ejemplo muestra un caso y la respuesta del modelo. Intente averiguar cómo decide.",
  "example.again":
    "Aquí tiene los mismos ejemplos otra vez. Busque lo que se le haya podido escapar.",
  "example.explained":
    "Aquí tiene los mismos ejemplos, ahora con una explicación de cada respuesta.",
  "example.position": "Ejemplo {item} de {items}",
  "example.next": "Siguiente",
  "forward.title": "Prediga la respuesta del modelo",
  "forward.first": "Verá casos nuevos. En cada uno, elija lo que dice el modelo, acierte o no.",
  "forward.again":
    "Aquí tiene los mismos casos otra vez. Elija lo que ahora cree que dice el modelo.",
  "forward.question": "¿Qué dice el modelo?",
  "counterfactual.title": "Predígala tras un cambio",
  "counterfactual.first":
    "Verá un caso, la respuesta del modelo y un cambio. Elija lo que dice el modelo tras el cambio.",
  "counterfactual.again":
    "Aquí tiene los mismos cambios otra vez. Elija lo que ahora cree que dice el modelo tras cada uno.",
  "counterfactual.explained":
    "Aquí tiene los mismos cambios, ahora con una explicación de la respuesta del modelo antes del cambio.",
  "counterfactual.question": "¿Qué dice el modelo tras el cambio?",
  "question.position": "Pregunta {item} de {items}",

  "case.change": "{before} cambia a {after}",
  "case.model": "El modelo dice",
  "case.modelBefore": "Antes del cambio, el modelo dice",
  "case.truth": "La respuesta verdadera",

  "why.title": "Por qué lo dice",
  "why.toward": "{weight} hacia {answer}",
  "why.others": "Todos los demás datos",
  "why.start": "Punto de partida",
  "why.bars":
    "Cada barra empuja hacia una respuesta. Las barras son una descripción simplificada del modelo, así que su suma puede diferir de lo que dice.",
  "why.always":
    "Sean cuales sean los datos, el modelo dice {answer} cerca del {share} de las veces.",
  "why.rule":
    "El modelo dice {answer} cerca del {share} de las veces cuando se cumplen estas {count} condiciones:",
  "why.rule.one": "El modelo dice {answer} cerca del {share} de las veces cuando se cumple esto:",
  "why.hidden": "{count} condiciones sobre datos que usted no ve",
  "why.hidden.one": "{count} condición sobre un dato que usted no ve",
} satisfies Translation<typeof en>;
