import statsmodels.formula.api as smf

fit = smf.logit("no_show ~ visit + days_ahead + missed_before + distance_km", train).fit(disp=0)
risk = fit.predict(test)
