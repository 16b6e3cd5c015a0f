<?xml version="1.0"?>
<card name="Field Hare">
  <init>
    <registers>
      <register index="colorless" value="1"/>
      <register index="white" value="1"/>
      <register index="power" value="2"/>
      <register index="toughness" value="1"/>
    </registers>
    <colors>white</colors>
    <idcards>creature</idcards>
    <properties>first-strike rabbit</properties>
  </init>
  <abilities>
    <ability ref="cast-spell"/>
    <ability ref="cycling"><actions><pay-mana colorless="2"/></actions></ability>
  </abilities>
</card>
