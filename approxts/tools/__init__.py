"""The tools that apply the paper to a case of your own. Each owns its result, words and plots."""
