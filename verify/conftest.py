from .claims import CLAIMS


def pytest_approxts_claims():
    return CLAIMS
