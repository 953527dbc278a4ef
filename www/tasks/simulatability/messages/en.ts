export default {
  "steps.task": "Questions",
  "task.title": "The questions",
  "instructions.start": "Start the questions",

  "facts.examples": "You will study {count} examples.",
  "facts.examples.one": "You will study {count} example.",
  "facts.questions": "You will answer {count} questions, and then do both once more.",
  "facts.questions.one": "You will answer {count} question, and then do both once more.",
  "facts.reward": "Each right answer earns {amount}.",
  "facts.scoreAtEnd": "You see what you earned only at the end.",
  "facts.hidden": "The model also reads {count} facts about each case that you cannot see.",
  "facts.hidden.one": "The model also reads one fact about each case that you cannot see.",
  "facts.keys": "Use the buttons, or press {first} and {second} to answer and {next} to go on.",
  "facts.enterKey": "Enter",

  "part.position": "Part {part} of {parts}",
  "part.begin": "Begin",
  "example.title": "Study the examples",
  "example.first":
    "Each example shows a case and the model’s answer. Try to work out how it decides.",
  "example.again": "Here are the same examples once more. Look for anything that you missed.",
  "example.explained": "Here are the same examples, now with an explanation of each answer.",
  "example.position": "Example {item} of {items}",
  "example.next": "Next",
  "forward.title": "Predict the model",
  "forward.first": "You will see new cases. For each, choose what the model says, right or wrong.",
  "forward.again": "Here are the same cases again. Choose what you now think the model says.",
  "forward.question": "What does the model say?",
  "counterfactual.title": "Predict it after a change",
  "counterfactual.first":
    "You will see a case, the model’s answer, and a change. Choose what the model says after the change.",
  "counterfactual.again":
    "Here are the same changes again. Choose what you now think the model says after each.",
  "counterfactual.explained":
    "Here are the same changes, now with an explanation of the model’s answer before the change.",
  "counterfactual.question": "What does the model say after the change?",
  "question.position": "Question {item} of {items}",

  "case.change": "{before} changes to {after}",
  "case.model": "The model says",
  "case.modelBefore": "Before the change, the model says",
  "case.truth": "The true answer",

  "why.title": "Why it says so",
  "why.toward": "{weight} toward {answer}",
  "why.others": "All other facts",
  "why.start": "Starting point",
  "why.bars":
    "Each bar pushes toward one answer. The bars are a simplified account of the model, so their sum can differ from what it says.",
  "why.always": "Whatever the facts, the model says {answer} about {share} of the time.",
  "why.rule":
    "The model says {answer} about {share} of the time whenever all {count} of these hold:",
  "why.rule.one": "The model says {answer} about {share} of the time whenever this holds:",
  "why.hidden": "{count} conditions on facts that you cannot see",
  "why.hidden.one": "{count} condition on a fact that you cannot see",
} as const;
