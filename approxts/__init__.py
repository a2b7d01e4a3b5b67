"""approxts"""
