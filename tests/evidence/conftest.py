from tests.curated import database as database
