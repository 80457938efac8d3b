"""Run one suite against one submission, in a judge: pytest, importing and the guards."""
