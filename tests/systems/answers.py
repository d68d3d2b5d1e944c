from hypothesis import strategies as st

from rules.engine.inputs import Choice, Integer, YesNo


def any_answers(data, move):
    def any_answer(question):
        if isinstance(question, Integer):
            near = st.integers(max(question.least, -4), max(question.least, min(question.most, 4)))
            return near | st.sampled_from([question.least, question.most])
        if isinstance(question, Choice):
            return st.sampled_from(list(question.choices))
        return st.booleans() if isinstance(question, YesNo) else st.sampled_from(["", "1", "x"])

    questions = (*move.questions, *move.more_questions)
    chosen = data.draw(st.lists(st.sampled_from(questions), max_size=3)) if questions else []
    return {question.key: data.draw(any_answer(question)) for question in chosen}
