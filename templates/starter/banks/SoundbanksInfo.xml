<?xml version="1.0" encoding="utf-8"?>
<SoundBanksInfo Platform="Web" BasePlatform="Web" SchemaVersion="16" SoundBankVersion="150">
	<DialogueEvents/>
	<SoundBanks>
		<SoundBank Id="1355168291" Type="User" Language="SFX">
			<ShortName>Init</ShortName>
			<Path>Init.bnk</Path>
			<Plugins>
				<Custom>
					<Plugin Id="272226343" Name="cabin_reverb_effect0"/>
					<Plugin Id="1658652263" Name="hangar_reverb_effect0"/>
				</Custom>
				<AudioDevices>
					<Plugin Id="3859886410" Name="System"/>
				</AudioDevices>
			</Plugins>
			<Busses>
				<Bus Id="3803692087" Name="Master Audio Bus"/>
				<Bus Id="393239870" Name="sfx"/>
				<Bus Id="1467963052" Name="weapons"/>
				<Bus Id="284967655" Name="ship"/>
				<Bus Id="2383729912" Name="comms"/>
				<Bus Id="1551306167" Name="ui"/>
				<Bus Id="3991942870" Name="music"/>
			</Busses>
			<AuxBusses>
				<AuxBus Id="2917601739" Name="cabin_reverb"/>
				<AuxBus Id="3019852427" Name="hangar_reverb"/>
			</AuxBusses>
			<GameParameters>
				<GameParameter Id="2589907515" Name="weapon_intensity"/>
				<GameParameter Id="2995819693" Name="throttle"/>
			</GameParameters>
			<StateGroups>
				<StateGroup Id="721787521" Name="alert">
					<States>
						<State Id="748895195" Name="None"/>
						<State Id="2774173721" Name="yellow"/>
						<State Id="980603538" Name="red"/>
					</States>
				</StateGroup>
			</StateGroups>
			<SwitchGroups>
				<SwitchGroup Id="2313171797" Name="ship_size">
					<Switches>
						<Switch Id="1846755610" Name="small"/>
						<Switch Id="4284352190" Name="large"/>
					</Switches>
				</SwitchGroup>
			</SwitchGroups>
			<Triggers>
				<Trigger Id="2716678721" Name="victory"/>
			</Triggers>
		</SoundBank>
		<SoundBank Id="284967655" Type="User" Language="SFX">
			<ShortName>Ship</ShortName>
			<Path>Ship.bnk</Path>
			<Media>
				<File Id="2783934682" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>laser_small.wav</ShortName>
				</File>
				<File Id="3113178102" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>laser_large.wav</ShortName>
				</File>
				<File Id="297149536" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>engine_hum.wav</ShortName>
				</File>
				<File Id="925099431" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>hull_hit_0.wav</ShortName>
				</File>
				<File Id="37259878" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>hull_hit_1.wav</ShortName>
				</File>
				<File Id="3100860057" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>hull_hit_2.wav</ShortName>
				</File>
				<File Id="1105362786" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>shield_up.wav</ShortName>
				</File>
				<File Id="108200464" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>klaxon.wav</ShortName>
				</File>
			</Media>
			<Plugins>
				<Custom>
					<Plugin Id="4015511246" Name="shield_up_effect0"/>
				</Custom>
			</Plugins>
			<Events>
				<Event Id="3702403660" Name="weapon_fire"/>
				<Event Id="2862969430" Name="engine_start"/>
				<Event Id="3509916502" Name="engine_stop"/>
				<Event Id="1069688046" Name="hull_hit"/>
				<Event Id="2716353346" Name="shield_up"/>
				<Event Id="243009912" Name="alarm_sound"/>
			</Events>
		</SoundBank>
		<SoundBank Id="1088520938" Type="User" Language="SFX">
			<ShortName>Interface</ShortName>
			<Path>Interface.bnk</Path>
			<Media>
				<File Id="1851967704" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>radio_chatter.wav</ShortName>
				</File>
				<File Id="3072948874" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>ui_click.wav</ShortName>
				</File>
				<File Id="278362918" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>countdown_tick.wav</ShortName>
				</File>
				<File Id="3428920819" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>countdown_go.wav</ShortName>
				</File>
			</Media>
			<Plugins>
				<ShareSets>
					<Plugin Id="2548238350" Name="radio"/>
				</ShareSets>
			</Plugins>
			<Events>
				<Event Id="2120624028" Name="radio_chatter"/>
				<Event Id="2249769530" Name="ui_click"/>
				<Event Id="3267870591" Name="ui_countdown"/>
			</Events>
		</SoundBank>
		<SoundBank Id="3991942870" Type="User" Language="SFX">
			<ShortName>Music</ShortName>
			<Path>Music.bnk</Path>
			<Media>
				<File Id="506546028" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>music_pad.wav</ShortName>
				</File>
				<File Id="568791283" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>music_arpeggio.wav</ShortName>
				</File>
				<File Id="2290517346" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>battle_drums_clip0.wav</ShortName>
				</File>
				<File Id="4004663003" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>riser_clip0.wav</ShortName>
				</File>
				<File Id="391695919" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>fanfare_clip0.wav</ShortName>
				</File>
			</Media>
			<Events>
				<Event Id="3725903807" Name="music_start"/>
				<Event Id="3227181061" Name="music_stop"/>
			</Events>
		</SoundBank>
		<SoundBank Id="2077604950" Type="User" Language="SFX">
			<ShortName>Deck</ShortName>
			<Path>Deck.bnk</Path>
			<Media>
				<File Id="2490496341" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>deck_beacon.wav</ShortName>
				</File>
				<File Id="239222723" Language="SFX" Streaming="false" Location="Memory">
					<ShortName>deck_air.wav</ShortName>
				</File>
			</Media>
			<Events>
				<Event Id="4239052673" Name="deck_beacon"/>
				<Event Id="2112279635" Name="deck_air"/>
			</Events>
		</SoundBank>
	</SoundBanks>
</SoundBanksInfo>
