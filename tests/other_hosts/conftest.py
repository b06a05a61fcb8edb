def pytest_addoption(parser):
    parser.addoption("--selenium-browser", choices=["firefox", "webkit"], default="firefox")
