// Simplified Chinese, model-translated. No native speaker has checked it.

import type { Translation } from "../../../messages/catalogue.js";
import type en from "./en.js";

export default {
  "steps.task": "问题",
  "task.title": "问题",
  "instructions.start": "开始答题",

  "facts.examples": "您将学习 {count} 个示例。",
  "facts.questions": "您将回答 {count} 个问题，然后把这两部分再做一遍。",
  "facts.reward": "每答对一题可获得 {amount}。",
  "facts.scoreAtEnd": "您的所得只会在最后显示。",
  "facts.hidden": "对于每个案例，模型还会读取 {count} 项您看不到的信息。",
  "facts.keys": "请点击按钮，或按 {first} 键和 {second} 键作答、按 {next} 键继续。",
  "facts.enterKey": "回车",

  "part.position": "第 {part} 部分，共 {parts} 部分",
  "part.begin": "开始",
  "example.title": "学习示例",
  "example.first": "每个示例都会显示一个案例和模型的答案。请试着找出模型是如何判断的。",
  "example.again": "下面再次显示相同的示例。请留意之前可能遗漏的地方。",
  "example.explained": "下面是相同的示例，这次每个答案都附有解释。",
  "example.position": "第 {item} 个示例，共 {items} 个",
  "example.next": "下一个",
  "forward.title": "预测模型的答案",
  "forward.first": "您将看到新的案例。请为每个案例选出模型会给出的答案，无论对错。",
  "forward.again": "下面再次显示相同的案例。请选出您现在认为模型会给出的答案。",
  "forward.question": "模型会给出什么答案？",
  "counterfactual.title": "预测改动后的答案",
  "counterfactual.first": "您将看到一个案例、模型的答案和一处改动。请选出改动后模型会给出的答案。",
  "counterfactual.again": "下面再次显示相同的改动。请选出您现在认为每次改动后模型会给出的答案。",
  "counterfactual.explained": "下面是相同的改动，这次附有对改动前模型答案的解释。",
  "counterfactual.question": "改动后模型会给出什么答案？",
  "question.position": "第 {item} 题，共 {items} 题",

  "case.change": "{before} 改为 {after}",
  "case.model": "模型的答案",
  "case.modelBefore": "改动前模型的答案",
  "case.truth": "真实答案",

  "why.title": "模型为何这样判断",
  "why.toward": "{weight}，倾向于{answer}",
  "why.others": "其他所有信息",
  "why.start": "起点",
  "why.bars":
    "每个条形都倾向于某一个答案。条形只是对模型的简化描述，因此它们的总和可能与模型的答案不一致。",
  "why.always": "无论信息如何，模型在约 {share} 的情况下给出{answer}。",
  "why.rule": "当以下 {count} 个条件都成立时，模型在约 {share} 的情况下给出{answer}：",
  "why.hidden": "{count} 个涉及您看不到的信息的条件",
} satisfies Translation<typeof en>;
