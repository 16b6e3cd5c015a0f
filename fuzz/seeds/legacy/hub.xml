<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_carddatabase version="4">
  <sets><set><name>HRE</name><longname>Hares</longname></set></sets>
  <cards>
    <card><name>Mild Hare</name><text>{3}: Transform this creature.
---
(Back): Wild Hare</text><set rarity="rare" num="7a">HRE</set><prop><layout>transform</layout><side>front</side><type>Creature — Rabbit</type><manacost>1G</manacost><pt>2/2</pt></prop><related attach="transform">Wild Hare</related></card>
    <card><name>Wild Hare</name><text>Trample</text><set rarity="rare" num="7b">HRE</set><prop><layout>transform</layout><side>back</side><type>Creature — Beast</type><colors>G</colors><pt>4/4</pt></prop></card>
  </cards>
</cockatrice_carddatabase>
