<?xml version="1.0"?>
<cockatrice_carddatabase version="4"><cards><card><name>Pond Imp</name><text>Flying</text><prop><manacost>1B</manacost><type>Creature — Imp</type><pt>1/1</pt></prop></card></cards></cockatrice_carddatabase>
