"""Small files of our own, in other programs' formats."""

import io
import zipfile

ROSTER = b"""<?xml version="1.0" encoding="UTF-8"?>
<roster xmlns="http://www.battlescribe.net/schema/rosterSchema" name="Home Fleet" battleScribeVersion="2.03">
<costs><cost name=" PL" value="9.0"/><cost name="pts" value="295.0"/></costs>
<forces><force name="Navy"><selections>
  <selection name="Battle Size" type="upgrade" number="1"><costs><cost name="pts" value="0.0"/></costs></selection>
  <selection name="Battleship" customName="Iron Duke" type="model" number="1">
    <profiles><profile name="Gun" typeName="Gun"><characteristics><characteristic name="Arc">Fore</characteristic>
    </characteristics></profile><profile name="Battleship" typeName="Ship"><characteristics>
      <characteristic name="HP">8</characteristic><characteristic name="Class">Large Naval</characteristic>
    </characteristics></profile></profiles>
    <selections><selection name="Shield" type="upgrade" number="1">
      <costs><cost name="pts" value="20.0"/></costs></selection></selections>
    <costs><cost name=" PL" value="9.0"/><cost name="pts" value="180.0"/></costs></selection>
</selections><forces><force name="Escorts"><selections>
  <selection name="Frigate squadron" type="unit" number="1"><selections>
    <selection name="Frigate" type="model" number="3">
      <profiles><profile name="Frigate" typeName="Ship"><characteristics><characteristic name="HP">2</characteristic>
      </characteristics></profile></profiles><costs><cost name="pts" value="90.0"/></costs>
      <categories><category name="Naval Small" primary="true"/></categories></selection>
    <selection name="Veterans" type="upgrade" number="1"><costs><cost name="pts" value="5.0"/></costs></selection>
  </selections></selection>
</selections></force></forces></force></forces></roster>"""

SYSTEM = b"""<gameSystem xmlns="http://www.battlescribe.net/schema/gameSystemSchema" id="g" name="Void Fleets">
<categoryEntries><categoryEntry id="small" name="Small Ship"/></categoryEntries>
<sharedSelectionEntryGroups><selectionEntryGroup id="guns" name="Guns"><selectionEntries>
  <selectionEntry id="rail" name="Rail Battery" type="upgrade"><profiles><profile typeName="Guns"><characteristics>
    <characteristic name="Ability">Modification. More dice.</characteristic></characteristics></profile></profiles>
    <costs><cost name="pts" value="9.0"/></costs></selectionEntry>
</selectionEntries></selectionEntryGroup></sharedSelectionEntryGroups></gameSystem>"""


def _entry(name, type, points, profile, hull="", more=""):
    figure = f'<characteristic name="Hull Value">{hull}</characteristic>' * bool(hull)
    return f"""<selectionEntry name="{name}" type="{type}"><profiles><profile typeName="{profile}">
    <characteristics>{figure}</characteristics></profile></profiles>{more}
    <costs><cost name="pts" value="{points}.0"/></costs></selectionEntry>"""


_LINKS = (
    '<categoryLinks><categoryLink targetId="small"/></categoryLinks>'
    '<entryLinks><entryLink targetId="guns" type="selectionEntryGroup"/></entryLinks>'
)
CATALOGUE = f"""<catalogue xmlns="http://www.battlescribe.net/schema/catalogueSchema" name="Star Navy" gameSystemId="g">
<selectionEntries>
  {_entry("Lancer I-class Frigate", "model", 50, "1.1 Ships", 5, _LINKS)}
  {_entry("Lancer II-class Frigate", "model", 56, "1.1 Ships", 5, _LINKS)}
  <selectionEntry name="Darts" type="unit"><selectionEntries>
    {_entry("Dart Squadron", "model", 11, "1.4 Squadrons", 4)}
    {_entry("•Vera Lund", "model", 19, "1.4 Squadrons", 4)}
  </selectionEntries></selectionEntry>
</selectionEntries>
<sharedSelectionEntries>{_entry("•Vera Lund", "upgrade", 25, "2.0 Commander")}</sharedSelectionEntries>
</catalogue>""".encode()

FLEET = """Name: Vanguard
Faction: Star Navy
Commander: Vera Lund

Lancer II (56)
• Vera Lund (25)
• Rail Batery (9)
= 90 Points

Squadrons:
• 2 x Dart Squadrons (22)
• Vera Lund - Dart Squadron (19)
= 41 Points

Total Points: 131
"""


def tmx(data="1,2,2,0,1,3", orientation='orientation="orthogonal"', encoding='encoding="csv"', size=(3, 2)):
    return f"""<map {orientation} width="{size[0]}" height="{size[1]}">
    <tileset firstgid="1"><tile id="1" type="Deep water"/></tileset>
    <layer width="{size[0]}" height="{size[1]}"><data {encoding}>{data}</data></layer></map>""".encode()


def zipped(**files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name.replace("_", "."), data)
    return saved.getvalue()
