"""The people, places and subjects of an invented community that monitors wildlife by sound."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Topic:
    task: str
    measure: str
    problem: str
    tools: tuple[tuple[str, str], ...]  # each one's name and the idea behind it, oldest first
    essays: tuple[str, ...]  # titles of papers that are much cited and little used


@dataclass(frozen=True, slots=True)
class Group:
    institution: str
    members: tuple[str, ...]  # the leader first
    essays: float  # how readily it writes essays
    tools: float  # and how readily tools


TOPICS = (
    Topic(
        "call detection",
        "recall",
        "most of a year's recordings hold nothing but wind and rain",
        (
            ("Chirrup", "adaptive spectral thresholds"),
            ("Peakwise", "learned onset templates"),
            ("Dawnline", "a running model of the background"),
            ("Earshot", "convolutional attention"),
            ("Fewcall", "five labelled examples"),
            ("Nightjar", "self-supervised pretraining"),
            ("Tripwren", "streaming transformers"),
        ),
        (
            "A decade of automatic call detection: a survey",
            "What counts as a call? Definitions and their consequences",
            "Open problems in call detection",
            "False alarms and who pays for them",
            "Why call detectors fail when the season changes",
        ),
    ),
    Topic(
        "species identification",
        "accuracy",
        "rare species leave too few recordings to learn from",
        (
            ("Songprint", "syllable dictionaries"),
            ("Warbler", "hidden Markov song models"),
            ("Kinsong", "taxonomic priors"),
            ("Rarebird", "metric learning"),
            ("Patois", "dialect-aware embeddings"),
            ("Fieldguide", "range maps as weak labels"),
            ("Lyrebird", "synthetic training songs"),
        ),
        (
            "Machines that name birds: a review",
            "The long tail of species identification",
            "Ten questions for acoustic taxonomy",
            "Do volunteers and classifiers make the same mistakes?",
            "Species identification beyond birds: frogs, bats and crickets",
        ),
    ),
    Topic(
        "source separation",
        "separation quality",
        "dozens of animals sing at once in a dawn chorus",
        (
            ("Unweave", "sparse matrix factorisation"),
            ("Descant", "pitch-contour tracking"),
            ("Soloist", "deep time-frequency masks"),
            ("Antiphon", "turn-taking constraints"),
            ("Roundelay", "mixtures of mixtures"),
            ("Hush", "diffusion priors"),
        ),
        (
            "The cocktail party in the canopy: an overview",
            "How should source separation be judged outdoors?",
            "A short history of untangling the dawn chorus",
            "Source separation for ecologists: a primer",
        ),
    ),
    Topic(
        "acoustic localisation",
        "positional accuracy",
        "trees scatter sound and cheap clocks drift apart",
        (
            ("Pinfeather", "robust time differences"),
            ("Echogrid", "self-calibrating arrays"),
            ("Driftless", "thunder as a shared clock"),
            ("Perch", "terrain-aware propagation"),
            ("Flightpath", "particle filters"),
            ("Owlear", "two microphones"),
        ),
        (
            "Microphone arrays in the wild: a survey",
            "Lessons from twenty failed array deployments",
            "Acoustic localisation at the scale of landscapes: a perspective",
            "Towards reporting standards for acoustic localisation",
        ),
    ),
    Topic(
        "population estimation",
        "agreement with field counts",
        "one loud animal can sound like ten quiet ones",
        (
            ("Headcount", "calibrated call rates"),
            ("Rollcall", "individual voice signatures"),
            ("Tallyho", "spatial capture-recapture"),
            ("Absentee", "occupancy models that allow for errors"),
            ("Trendsong", "hierarchical time series"),
            ("Murmur", "chorus energy alone"),
        ),
        (
            "From calls to counts: a review of population estimation",
            "Can listening replace the field survey?",
            "A research agenda for acoustic censuses",
            "What conservation managers need from population estimation",
        ),
    ),
    Topic(
        "on-device listening",
        "battery life",
        "a recorder must last a season on one battery",
        (
            ("Dormouse", "analogue wake-up circuits"),
            ("Acorn", "eight-bit networks"),
            ("Sunbather", "solar-aware scheduling"),
            ("Whisperlink", "learned audio summaries"),
            ("Firefly", "spiking networks"),
            ("Mycelium", "federated updates"),
        ),
        (
            "Low-cost recorders: the state of the art",
            "The ethics of putting microphones in forests",
            "Grand challenges in on-device listening",
            "What a million hours of audio really cost",
        ),
    ),
)

GROUPS = (
    Group(
        "University of Tarnwick",
        ("Odalys Brennecke", "Tomasz Adeyinka", "Mirela Quayle", "Henrik Obuya"),
        essays=6,
        tools=0.1,
    ),
    Group(
        "Halvermoor Institute of Technology",
        ("Ximena Thorvald", "Kwabena Lindqvist", "Sunniva Rao", "Ilario Mbeki"),
        essays=0,
        tools=4,
    ),
    Group(
        "University of Port Ansel",
        ("Leopold Nakagawa", "Farida Wetherby", "Anselm Oduya", "Priyanka Solheim"),
        essays=5,
        tools=0.2,
    ),
    Group(
        "Eskerdale University",
        ("Yevgenia Okonjo", "Matthias Tuiasosopo", "Noor Castellane", "Dagny Iwasaki"),
        essays=0,
        tools=3,
    ),
    Group(
        "Vessany Museum of Natural History",
        ("Bartholomew Zhai", "Ines Kalvaitis", "Rustam Delacroix"),
        essays=2,
        tools=0.6,
    ),
    Group(
        "Lake Orrin Polytechnic",
        ("Amara Vinterberg", "Joaquim Haldane", "Seo-yeon Marchetti", "Tendai Rasmusson"),
        essays=0.5,
        tools=2,
    ),
    Group(
        "University of Quillhaven",
        ("Casimir Nwosu", "Liesel Paramanathan", "Émeric Tanabe", "Zofia Ashgrove"),
        essays=0.5,
        tools=1.5,
    ),
    Group(
        "Fenmarsh College",
        ("Rosalind Etxeberri", "Idris Valkonen", "Maëlle Sundaresan"),
        essays=1,
        tools=1,
    ),
)

VENUES = (
    "Made-up Journal of Bioacoustics",
    "Made-up Transactions on Machine Listening",
    "Made-up Letters in Field Ecology",
    "Proceedings of the Made-up Conference on Wildlife Sensing",
)
ESSAY_VENUE = "Made-up Reviews in Ecology"

HABITATS = (
    *("cloud forest", "reed beds", "boreal forest", "city parks", "mangroves", "alpine meadows"),
    *("oak woodland", "salt marshes", "dry savanna", "peat bogs"),
)

OLDER_WORKS = (
    ("Wilhelmina Strand-Okoro", 1987, "Sound in the open air: a handbook for naturalists"),
    ("Fyodor Ambleside", 1992, "The acoustic niche and its neighbours"),
    ("Perpetua Lindgaard", 1995, "Counting animals that cannot be seen"),
    ("Osric Tamura", 1998, "Spectrograms and how to misread them"),
    ("Halcyon Mwangi", 2001, "Silent springs: long-term decline in woodland song"),
    ("Evander Rooijakker", 2003, "Statistical learning for noisy signals"),
    ("Marguerite Oyelaran", 2005, "Designing ecological monitoring programmes"),
    ("Thaddeus Kirilenko", 2006, "How foliage absorbs and scatters sound"),
)
"""Works that are cited but are not in the corpus."""
