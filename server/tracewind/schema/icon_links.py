"""A recognised icon says what it is for, so one that stands alone in a bar or among social icons is a link."""

from tracewind.schema.blocks import Block

SITES = {
    "behance", "discord", "dribbble", "facebook", "github", "gitlab", "instagram", "linkedin", "mastodon", "medium",
    "pinterest", "reddit", "rss", "slack", "snapchat", "telegram", "tiktok", "twitch", "twitter", "vimeo", "whatsapp",
    "youtube",
}  # fmt: skip
# By a word of the icon's name, in any of the sets.
ACTIONS = {
    "bell": "Notifications", "notifications": "Notifications", "search": "Search", "magnifying": "Search",
    "cart": "Cart", "bag": "Cart", "basket": "Cart", "menu": "Menu", "bars": "Menu", "envelope": "Messages",
    "mail": "Messages", "email": "Messages", "settings": "Settings", "gear": "Settings", "cog": "Settings",
    "user": "Account", "person": "Account", "moon": "Dark theme", "sun": "Light theme", "heart": "Favourites",
}  # fmt: skip
LABEL_GAP = 14  # CSS pixels. An icon this near to words belongs to them.


def name_icon_links(block: Block, *, in_bar: bool = False) -> None:
    if block.role in ("link", "button", "label"):
        return
    in_bar = in_bar or block.role in ("header", "navigation")
    worded = [child.box for child in block.children if child.texts]
    for index, child in enumerate(block.children):
        words = _words(child)
        alone = block.flow == "row" and all(child.box.overlap_x(box) < -LABEL_GAP for box in worded)
        is_framed_alone = block.painted and len(block.children) == 1 and block.role == "group"
        if (SITES.intersection(words) or (in_bar and ACTIONS.keys() & words)) and child.role == "picture":
            if is_framed_alone and not block.section:
                block.role = "link"
            elif alone and child.picture and child.picture.badge:
                child.role = "link"
            elif alone:
                block.children[index] = Block(child.box, [child], role="link", repeated=child.repeated)
                child.repeated = False
        else:
            name_icon_links(child, in_bar=in_bar)


def icon_label(block: Block) -> str:
    """Of a link that shows nothing but an icon."""
    words = _words(block.children[0] if block.children else block) if block.role == "link" and not block.texts else []
    return next((ACTIONS.get(word, word.title()) for word in words if word in SITES or word in ACTIONS), "")


def _words(block: Block) -> list[str]:
    return block.picture.symbol.icon.name.split("-") if block.picture and block.picture.symbol else []
