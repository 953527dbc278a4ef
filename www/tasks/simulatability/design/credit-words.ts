// Only the English is original: the rest is model-translated.

import type { Translated } from "../../../messages/templates/procedure.js";

interface CreditWords {
  /** In the order of the English ones, which are the data's own. */
  columns: string[];
  education: string[];
  about: string;
}

export const CREDIT_WORDS: Translated<CreditWords> = {
  en: {
    columns: [
      "credit_limit",
      "age",
      "education",
      "months_late_sep",
      "months_late_aug",
      "months_late_jul",
      "bill_sep",
      "paid_sep",
    ],
    education: ["graduate school", "university", "high school", "other"],
    about:
      "Each case is a credit card holder in Taiwan in 2005, and the model predicts whether they will **default**: miss October's payment. Amounts are in Taiwan dollars. **months_late** says how far behind they were in that month; 0 or less means not behind.",
  },
  de: {
    columns: [
      "Kreditrahmen",
      "Alter",
      "Bildung",
      "Verzug September",
      "Verzug August",
      "Verzug Juli",
      "Rechnung September",
      "Gezahlt September",
    ],
    education: ["Aufbaustudium", "Universität", "Oberschule", "Sonstige"],
    about:
      "Jeder Fall ist eine Person mit Kreditkarte in Taiwan im Jahr 2005. Das Modell sagt voraus, ob sie die Rate im Oktober **nicht zahlen** wird. Beträge sind in Taiwan-Dollar. **Verzug** gibt an, wie viele Monate sie im jeweiligen Monat im Rückstand war; 0 oder weniger heißt kein Rückstand.",
  },
  fr: {
    columns: [
      "Plafond de crédit",
      "Âge",
      "Études",
      "Retard en septembre",
      "Retard en août",
      "Retard en juillet",
      "Facture de septembre",
      "Payé en septembre",
    ],
    education: ["études supérieures avancées", "université", "lycée", "autre"],
    about:
      "Chaque cas est une personne titulaire d’une carte de crédit à Taïwan en 2005. Le modèle prédit si elle **ne paiera pas** l’échéance d’octobre. Les montants sont en dollars taïwanais. Le **retard** est le nombre de mois impayés à cette date ; 0 ou moins signifie aucun retard.",
  },
  es: {
    columns: [
      "Límite de crédito",
      "Edad",
      "Estudios",
      "Retraso en septiembre",
      "Retraso en agosto",
      "Retraso en julio",
      "Factura de septiembre",
      "Pagado en septiembre",
    ],
    education: ["posgrado", "universidad", "secundaria", "otros"],
    about:
      "Cada caso es una persona titular de una tarjeta de crédito en Taiwán en 2005. El modelo predice si **no pagará** la cuota de octubre. Los importes están en dólares taiwaneses. El **retraso** indica cuántos meses debía en ese mes; 0 o menos significa que no había retraso.",
  },
  zh: {
    columns: [
      "信用额度",
      "年龄",
      "学历",
      "九月逾期月数",
      "八月逾期月数",
      "七月逾期月数",
      "九月账单",
      "九月还款",
    ],
    education: ["研究生", "大学", "高中", "其他"],
    about:
      "每个案例是 2005 年台湾的一位信用卡持卡人，模型预测其是否会**违约**，即未偿还十月的账款。金额单位为新台币。**逾期月数**表示其在当月已拖欠几个月；0 或更小表示没有拖欠。",
  },
};
