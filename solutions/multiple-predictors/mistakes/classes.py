"""These are predicted classes, not probabilities. Ask for predict_proba in place of predict."""


def compare_models(data, customers):
    models = [["balance"], FEATURES]
    return [fit_default(data, names).predict(numeric(customers, names)).astype(int) for names in models]
