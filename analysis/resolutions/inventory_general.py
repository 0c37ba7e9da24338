"""Fields of public policy, for debates and for resolutions outside education.

No model is trained on these: a text is matched to the names alone, so each lists the words that people use for it.
"""

NAMES = {
    "Economy": {
        "BUDGET": "Public budget, spending, deficit and debt",
        "TAX": "Taxes and tax breaks",
        "JOBS": "Jobs, wages and workers' rights",
        "BUSINESS": "Business, industry, banks and economic growth",
        "TRADE": "Foreign trade and tariffs",
        "FOOD": "Farming, food and hunger",
        "TECHNOLOGY": "Science, technology and the internet",
    },
    "Society": {
        "HEALTH": "Health care, hospitals and disease",
        "EDUCATION": "Schools, teachers and education",
        "HOUSING": "Housing, rents and building homes",
        "WELFARE": "Poverty, pensions and social security",
        "FAMILY": "Families, children and child care",
        "CULTURE": "Culture, sport and the media",
    },
    "Environment and infrastructure": {
        "CLIMATE": "Climate change and carbon emissions",
        "ENERGY": "Energy, oil, gas and electricity",
        "NATURE": "Nature conservation, water and pollution",
        "DISASTERS": "Floods, storms and disaster protection",
        "TRANSPORT": "Transport, roads, buses and railways",
    },
    "Rights and justice": {
        "RIGHTS": "Human rights and civil liberties",
        "EQUALITY": "Discrimination, race and women's equality",
        "CRIME": "Crime, police and public safety",
        "COURTS": "Courts, judges and the rule of law",
        "DRUGS": "Illegal drugs and addiction",
        "MIGRATION": "Immigration, borders and refugees",
    },
    "Government": {
        "ELECTIONS": "Elections, voting and democracy",
        "INTEGRITY": "Transparency, accountability and corruption",
        "ADMINISTRATION": "Public administration, staff and official reports",
    },
    "World affairs": {
        "DEFENCE": "Armed forces, weapons and disarmament",
        "CONFLICT": "War, terrorism and peacekeeping",
        "DIPLOMACY": "Diplomacy, treaties and international law",
        "AID": "Humanitarian aid and development assistance",
    },
}
